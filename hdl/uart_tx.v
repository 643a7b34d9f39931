// Sends 7-bit characters as 8N1 bytes.
module uart_tx #(
    parameter CLOCKS_PER_BIT = 104
) (
    input  wire       clk,
    input  wire       send,  // acts in a cycle in which ready is 1
    input  wire [6:0] character,
    output wire       ready,
    output reg        tx
);
    localparam T = $clog2(CLOCKS_PER_BIT);
    localparam WHOLE = CLOCKS_PER_BIT - 1;

    reg [8:0]   unsent;  // the stop bit leaves last, so this is 0 once it is on the wire
    reg [T-1:0] timer;
    initial {unsent, timer} = 0;
    initial tx = 1;

    assign ready = timer == 0 && unsent == 0;

    always @(posedge clk)
        if (timer != 0) begin
            timer <= timer - 1;
        end else if (!ready || send) begin
            timer        <= WHOLE[T-1:0];
            {unsent, tx} <= ready ? {2'b10, character, 1'b0} : {1'b0, unsent};
        end
endmodule
