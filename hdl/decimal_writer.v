// Writes a space and then a number in decimal, with no leading zeros.
module decimal_writer #(
    parameter W = 8
) (
    input  wire         clk,
    input  wire         start,
    input  wire [W-1:0] number,
    output wire         busy,
    output wire         send,
    output wire [6:0]   character,
    input  wire         ready
);
    localparam DIGITS = W * 30103 / 100000 + 1;  // log10(2) is 0.30103
    localparam S = $clog2(W + 1);
    localparam [1:0] IDLE = 0, CONVERT = 1, SPACE = 2, WRITE = 3;

    reg [W-1:0]        binary;
    reg [4*DIGITS-1:0] decimal;
    reg [S-1:0]        steps;  // bits left to convert, then digits left to write
    reg [1:0]          state;
    reg                begun;
    initial {binary, decimal, steps, state, begun} = 0;

    // Twice `decimal`, plus the next bit of `binary`.
    reg [4*DIGITS-1:0] doubled;
    reg                carry;
    integer            i;
    always @* begin
        carry = binary[W-1];
        for (i = 0; i < DIGITS; i = i + 1)
            {carry, doubled[4*i +: 4]} = {twice(decimal[4*i +: 4]), carry};
    end

    // Twice a digit, in decimal, less its lowest bit.
    function [3:0] twice(input [3:0] single);
        case (single)
            5:       twice = 8;
            6:       twice = 9;
            7:       twice = 10;
            8:       twice = 11;
            9:       twice = 12;
            default: twice = single;
        endcase
    endfunction

    wire [3:0] digit = decimal[4*DIGITS-1 -: 4];
    wire       last  = steps == 1;
    wire       shown = begun || digit != 0 || last;

    assign busy      = state != IDLE;
    assign send      = state == SPACE || state == WRITE && shown;
    assign character = state == SPACE ? 7'h20 : {3'h3, digit};

    always @(posedge clk)
        case (state)
            IDLE: begin
                {binary, steps}  <= {number, W[S-1:0]};
                {decimal, begun} <= 0;
                if (start) state <= CONVERT;
            end
            CONVERT: begin
                binary  <= binary << 1;
                decimal <= doubled;
                steps   <= steps - 1;
                if (last) state <= SPACE;
            end
            SPACE: begin
                steps <= DIGITS[S-1:0];
                if (ready) state <= WRITE;
            end
            WRITE: if (ready) begin
                decimal <= decimal << 4;
                begun   <= shown;
                steps   <= steps - 1;
                if (last) state <= IDLE;
            end
        endcase
endmodule
