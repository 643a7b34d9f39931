// Receives 8N1 bytes, sampling the middle of each bit.
module uart_rx #(
    parameter CLOCKS_PER_BIT = 104
) (
    input  wire       clk,
    input  wire       rx,
    output reg        strobe,  // for one cycle a byte
    output reg  [7:0] data,
    output reg        broken   // with strobe: the stop bit was low
);
    localparam T = $clog2(CLOCKS_PER_BIT);
    localparam WHOLE = CLOCKS_PER_BIT - 1, HALF = CLOCKS_PER_BIT / 2 - 1;
    localparam [3:0] IDLE = 0, START = 1, STOP = 10;

    reg [2:0]   samples;  // two to synchronise, and one to see an edge
    reg [T-1:0] timer;
    reg [3:0]   position;
    initial {strobe, data, broken, samples, timer, position} = 0;

    wire level = samples[1];
    // Only an edge starts a byte, so a line held low gives one broken byte.
    wire falls = samples[2] && !level;

    always @(posedge clk) begin
        samples <= {samples[1:0], rx};
        strobe  <= 0;
        timer   <= timer == 0 ? WHOLE[T-1:0] : timer - 1;
        if (position == IDLE) begin
            timer <= HALF[T-1:0];
            if (falls) position <= START;
        end else if (timer == 0) begin
            if (position == STOP) begin
                position <= IDLE;
                strobe   <= 1;
                broken   <= !level;
            end else begin
                position <= position == START && level ? IDLE : position + 1;
                data     <= {level, data[7:1]};
            end
        end
    end
endmodule
