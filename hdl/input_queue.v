// Buffers received bytes as tokens. A line that loses a byte for want of room ends in
// TOKEN_DROPPED, so that its reader refuses all of it.
module input_queue #(
    parameter ADDRESS_BITS = 10
) (
    input  wire       clk,
    input  wire       strobe,
    input  wire [7:0] data,
    input  wire       broken,
    output reg        available,
    output reg  [6:0] token,
    input  wire       take
);
    `include "codes.vh"
    localparam [7:0] BACKSPACE = 8'h08, TAB = 8'h09, LF = 8'h0a, CR = 8'h0d, DELETE = 8'h7f;

    (* no_rw_check *) reg [6:0] tokens [0:2**ADDRESS_BITS-1];
    reg [ADDRESS_BITS-1:0] head, tail;
    reg                    after_cr, dropping;
    initial {available, head, tail, after_cr, dropping} = 0;

    reg [6:0] arrived;
    always @*
        if (broken)                                   arrived = TOKEN_BROKEN;
        else if (data == CR || data == LF)            arrived = TOKEN_END;
        else if (data == BACKSPACE || data == DELETE) arrived = TOKEN_ERASE;
        else if (data == TAB)                         arrived = 7'h20;
        else if (data[7] || data[6:5] == 0)           arrived = TOKEN_STRAY;
        else                                          arrived = data[6:0];

    // The last free place is kept for TOKEN_DROPPED. So a full queue ends in one, which
    // then stands for every further line lost.
    wire [ADDRESS_BITS-1:0] free = head + ~tail;
    wire losing  = dropping || free[ADDRESS_BITS-1:1] == 0;
    wire ends    = arrived == TOKEN_END;
    wire counts  = strobe && !(ends && after_cr && data == LF);
    wire append  = counts && (!losing || ends && free != 0);

    always @(posedge clk) begin
        if (strobe) after_cr <= ends && data == CR;
        if (counts) dropping <= losing && !ends;
        if (append) begin
            tokens[tail] <= losing ? TOKEN_DROPPED : arrived;
            tail         <= tail + 1;
        end
        if (take) head <= head + 1;
        available <= head != tail && !take;
        token     <= tokens[head];
    end
endmodule
