// Drives the two-digit Pmod. A digit is {fits, hexadecimal value}, and a dash if it does not fit.
module seven_segment (
    input  wire       clk,
    input  wire [4:0] phase,       // counts up, one step every 64 cycles
    input  wire [4:0] left,
    input  wire [4:0] right,
    output reg  [6:0] segments_n,  // g down to a, 0 is lit
    output reg        right_digit
);
    localparam [6:0] DASH = 7'h40;
    localparam [16*7-1:0] SHAPES = {
        7'h71, 7'h79, 7'h5e, 7'h39, 7'h7c, 7'h77, 7'h6f, 7'h7f,
        7'h07, 7'h7d, 7'h6d, 7'h66, 7'h4f, 7'h5b, 7'h06, 7'h3f
    };

    initial {segments_n, right_digit} = 8'hfe;

    wire [4:0] digit = phase[4] ? right : left;
    // Dark on both sides of a swap, or each digit shows a ghost of the other.
    wire swapping = phase[3:0] == 0 || phase[3:0] == 15;

    reg [6:0] shape;
    integer   i;
    always @* begin
        shape = DASH;
        for (i = 0; i < 16; i = i + 1) if (digit == {1'b1, i[3:0]}) shape = SHAPES[7*i +: 7];
    end

    always @(posedge clk) begin
        segments_n  <= swapping ? 7'h7f : ~shape;
        right_digit <= phase[4];
    end
endmodule
