// Lays the heaps out side by side for a circuit that reads whole boards. They shift in
// from the top, so a bit costs one flip-flop and no multiplexer.
module frame_register #(
    parameter B = 8,
    parameter HEAPS = 16,
    parameter LATENCY = 0  // register ranks in the circuit that reads `frames`
) (
    input  wire               clk,
    input  wire               shift,
    input  wire [B-1:0]       heap,
    output reg  [B*HEAPS-1:0] frames,
    output wire               settled  // that circuit's answer is now right
);
    localparam T = $clog2(LATENCY + 2);

    reg [T-1:0] unsettled;
    initial {frames, unsettled} = 0;

    wire [B*HEAPS-1:0] shifted;
    wire [B-1:0]       unused_oldest;
    assign {shifted, unused_oldest} = {heap, frames};
    assign settled = unsettled == 0;

    always @(posedge clk)
        if (shift) {frames, unsettled} <= {shifted, LATENCY[T-1:0]};
        else if (!settled) unsettled <= unsettled - 1;
endmodule
