// Lays the heaps out side by side for a circuit that reads whole boards. They shift in
// from the top, so a bit costs one flip-flop and no multiplexer.
module frame_register #(
    parameter B = 8,
    parameter HEAPS = 16,
    parameter LATENCY = 0  // register ranks in the circuit that reads `frames`
) (
    input  wire               clk,
    input  wire               shift,   // never in two cycles running
    input  wire [B-1:0]       heap,
    output wire [B*HEAPS-1:0] frames,
    output wire               settled  // that circuit's answer is now right
);
    // Large boards run short of logic cells, so their low bits go to the spare block RAMs,
    // whose read ports are 16-bit registers that cost no cell. With heaps of one or two bits
    // there can be so many that the typed line needs those RAMs.
    localparam BITS = B * HEAPS, PLENTIFUL_BITS = 1024, SPARE_RAMS = B > 2 ? 16 : 0;
    localparam WANTED_RAMS = BITS > PLENTIFUL_BITS ? (BITS - PLENTIFUL_BITS) / 16 : 0;
    localparam RAMS = WANTED_RAMS < SPARE_RAMS ? WANTED_RAMS : SPARE_RAMS;
    localparam DELAY = LATENCY + 1, T = $clog2(DELAY + 1);

    reg [BITS-1:16*RAMS] high;
    reg [T-1:0]          unsettled;
    initial {high, unsettled} = 0;

    wire [BITS-1:0] shifted;
    wire [B-1:0]    unused_oldest;
    assign {shifted, unused_oldest} = {heap, frames};
    assign frames[BITS-1:16*RAMS]   = high;
    assign settled                  = unsettled == 0;

    always @(posedge clk)
        if (shift) {high, unsettled} <= {shifted[BITS-1:16*RAMS], DELAY[T-1:0]};
        else if (!settled) unsettled <= unsettled - 1;

    genvar i;
    generate
        for (i = 0; i < RAMS; i = i + 1) begin : low
            (* nomem2reg, no_rw_check, ram_style = "block" *) reg [15:0] ram [0:1];
            reg [15:0] word;
            always @(posedge clk)
                if (shift) ram[0] <= shifted[16*i +: 16];
                else word <= ram[0];
            assign frames[16*i +: 16] = word;
        end
    endgenerate
endmodule
