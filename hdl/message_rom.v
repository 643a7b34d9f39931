// Every text that the machine prints, in block RAM: 128 places a message, padded in front
// with zeros. The printer fills in the marks: @ the typed character, and after a space
// # a move's heap, $ its new size, * the board, ^ the largest size, & the most heaps.
module message_rom #(
    parameter [8*126-1:0] INFO = "nimhdl"
) (
    input  wire       clk,
    input  wire [4:0] message,
    input  wire [6:0] place,
    output reg  [6:0] character  // one cycle later
);
    `include "codes.vh"

    function [8*126-1:0] text(input [4:0] code);
        case (code)
            SAY_PROMPT:        text = "> ";
            SAY_TYPED:         text = "@";
            SAY_ERASE:         text = "\010 \010";
            SAY_INFO:          text = INFO;
            SAY_HELP:          text =
                "help: new 3 4 5 (you begin) | go 3 4 5 (machine begins) | set HEAP SIZE | show | info";
            SAY_BOARD:         text = "board*";
            SAY_YOUR_MOVE:     text = "your move";
            SAY_YOU_WIN:       text = "game over: you win";
            SAY_MACHINE_WINS:  text = "game over: machine wins";
            SAY_YOU_SET:       text = "you set heap# to$";
            SAY_REST:          text = "rest sets heap# to$";
            SAY_RECURRENT:     text = "recurrent sets heap# to$";
            SAY_SHOOTOUT:      text = "shootout sets heap# to$";
            SAY_BOUTON:        text = "bouton sets heap# to$";
            ERROR_SYNTAX:      text = "error: not a command; type help";
            ERROR_TOO_BIG:     text = "error: number too big; a heap holds at most^";
            ERROR_TOO_MANY:    text = "error: too many heaps; give at most&";
            ERROR_NO_HEAP:     text = "error: no such heap; heaps are numbered from 0";
            ERROR_NOT_SMALLER: text = "error: illegal move; the new size must be smaller";
            ERROR_GAME_OVER:   text = "error: the game is over; type new";
            ERROR_FRAMING:     text = "error: framing error; use 115200 baud, 8N1";
            ERROR_STRAY:       text = "error: stray byte; send plain ASCII text";
            ERROR_TOO_LONG:    text = "error: line too long; leave out spare spaces";
            ERROR_DROPPED:     text = "error: input overflow, lines dropped; send less at once";
            default:           text = 0;
        endcase
    endfunction

    reg [6:0] characters [0:32*128-1];

    genvar m;
    generate
        for (m = 0; m < 32; m = m + 1) begin : messages
            localparam [4:0]       CODE = m;
            localparam [8*128-1:0] SLOT = {text(CODE), CODE >= SAY_NEWLINE ? 16'h0d0a : 16'h0};
            integer i;
            initial for (i = 0; i < 128; i = i + 1) characters[128*m + i] = SLOT[8*(127-i) +: 7];
        end
    endgenerate

    always @(posedge clk) character <= characters[{message, place}];
endmodule
