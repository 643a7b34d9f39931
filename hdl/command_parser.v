// Reads a line, an optional word and then decimal numbers, one symbol at a time.
// Its outputs hold once TOKEN_END has been fed.
module command_parser #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1)
) (
    input  wire         clk,
    input  wire         clear,
    input  wire         feed,
    input  wire [6:0]   symbol,
    output reg  [4:0]   command,
    output wire         number_ends,  // `value` is now number `count` of the line
    output wire [R-1:0] count,        // numbers so far
    output reg  [R-1:0] index,        // the first number
    output wire [B-1:0] value         // the latest number
);
    `include "codes.vh"
    localparam W = B > R ? B : R;
    localparam MOST_COUNTED = N + 2, C = $clog2(MOST_COUNTED + 1);

    // Five bits a letter, which loses only its case.
    function [19:0] spelled(input [31:0] text);
        integer i;
        for (i = 0; i < 4; i = i + 1) spelled[5*i +: 5] = text[8*i +: 5];
    endfunction

    reg [19:0]  word;
    reg [W-1:0] number;
    reg [C-1:0] numbers;
    reg         word_ended, in_number, malformed, too_big, no_heap;
    initial {word, number, numbers, index} = 0;
    initial {word_ended, in_number, malformed, too_big, no_heap} = 0;

    wire [7:0] ascii = {1'b0, symbol};
    wire [7:0] lower = ascii | 8'h20;
    wire is_letter = lower >= "a" && lower <= "z" || ascii == "?";
    wire is_digit  = ascii >= "0" && ascii <= "9";
    wire is_gap    = ascii == " " || ascii == "," || symbol == TOKEN_END
                  || ascii == "(" || ascii == ")" || ascii == "[" || ascii == "]";

    wire is_move  = word == 0 || word == spelled("set");
    wire is_index = is_move && numbers == 0;

    wire [W-1:0] so_far = in_number ? number : 0;
    wire [W+3:0] longer = {1'b0, so_far, 3'b0} + {3'b0, so_far, 1'b0} + {{W{1'b0}}, symbol[3:0]};

    assign number_ends = feed && is_gap && in_number;
    assign count       = numbers[R-1:0];
    assign value       = number[B-1:0];

    always @(posedge clk)
        if (clear) begin
            {word, numbers, word_ended, in_number, malformed, too_big, no_heap} <= 0;
        end else if (feed) begin
            in_number <= is_digit;
            if (is_digit || is_gap && word != 0) word_ended <= 1;
            if (is_letter) word <= {word[14:0], symbol[4:0]};
            if (is_letter ? word_ended || word[19:15] != 0 : !is_digit && !is_gap) malformed <= 1;
            if (is_digit) begin
                number <= longer[W-1:0];
                if (is_index && longer[W+3:R] != 0) no_heap <= 1;
                if (!is_index && longer[W+3:B] != 0) too_big <= 1;
            end
            if (number_ends && numbers == 0) index <= number[R-1:0];
            if (number_ends && numbers != MOST_COUNTED[C-1:0]) numbers <= numbers + 1;
        end

    wire bare = numbers == 0;
    wire goes = word == spelled("go");

    always @* begin
        command = ERROR_SYNTAX;
        if (word == spelled("new") || goes) begin
            if (too_big)                 command = ERROR_TOO_BIG;
            else if (numbers > N[C-1:0]) command = ERROR_TOO_MANY;
            else if (bare)               command = goes ? DO_GO_HERE : DO_STARTER;
            else                         command = goes ? DO_GO : DO_NEW;
        end else if (is_move && numbers == 2) begin
            command = no_heap ? ERROR_NO_HEAP : too_big ? ERROR_TOO_BIG : DO_MOVE;
        end else if (bare) begin
            if (word == spelled("show") || word == 0)            command = DO_SHOW;
            if (word == spelled("help") || word == spelled("?")) command = SAY_HELP;
            if (word == spelled("info"))                         command = SAY_INFO;
        end
        if (malformed) command = ERROR_SYNTAX;
    end
endmodule
