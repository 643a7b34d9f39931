// Collects a line, with echo and backspace, feeds it to the parser, and then asks the
// referee for the parsed command, or for the error that spoiled the line.
module line_editor #(
    parameter LENGTH_BITS = 8  // a line holds 2**LENGTH_BITS - 1 characters
) (
    input  wire       clk,
    // The input queue.
    input  wire       available,
    input  wire [6:0] token,
    output wire       take,
    // The parser.
    input  wire       may_feed,
    output wire       feed,
    output reg  [6:0] symbol,
    output wire       clear,
    input  wire [4:0] command,
    // The referee.
    output wire       request,
    output reg  [4:0] code,
    input  wire       served
);
    `include "codes.vh"
    localparam [2:0] PROMPT = 0, TYPE = 1, FETCH = 2, FEED = 3, SUBMIT = 4;

    (* no_rw_check *) reg [6:0] line [0:2**LENGTH_BITS-1];
    reg [LENGTH_BITS-1:0] cursor;
    reg [2:0]             state;
    reg [4:0]             fault;
    initial {cursor, state, fault} = 0;

    wire printable = token[6:5] != 0;
    wire ends      = token == TOKEN_END || token == TOKEN_DROPPED;
    wire inserts   = printable && !(&cursor);
    wire erases    = token == TOKEN_ERASE && cursor != 0;

    assign request = state == SUBMIT || available && (state == PROMPT || state == TYPE);
    assign take    = state == TYPE && served;
    assign feed    = state == FEED && may_feed;
    assign clear   = state == PROMPT;

    always @*
        if (state == SUBMIT)      code = fault != SAY_NOTHING ? fault : command;
        else if (state == PROMPT) code = SAY_PROMPT;
        else if (ends)            code = SAY_NEWLINE;
        else if (inserts)         code = SAY_TYPED;
        else if (erases)          code = SAY_ERASE;
        else                      code = SAY_NOTHING;

    always @(posedge clk) begin
        symbol <= line[cursor];
        if (take) line[cursor] <= token;

        if (clear || take && ends)
            cursor <= 0;
        else if (feed || take && (inserts || erases))
            cursor <= cursor + {{LENGTH_BITS-1{take && erases}}, 1'b1};

        if (clear) fault <= SAY_NOTHING;
        else if (take) begin
            if (token == TOKEN_DROPPED)     fault <= ERROR_DROPPED;
            else if (token == TOKEN_BROKEN) fault <= ERROR_FRAMING;
            else if (token == TOKEN_STRAY)  fault <= ERROR_STRAY;
            else if (printable && !inserts) fault <= ERROR_TOO_LONG;
        end

        case (state)
            PROMPT:  if (served) state <= TYPE;
            TYPE:    if (served && ends) state <= FETCH;
            FETCH:   state <= fault != SAY_NOTHING ? SUBMIT : FEED;
            FEED:    if (feed) state <= symbol == TOKEN_END ? SUBMIT : FETCH;
            default: if (served) state <= PROMPT;
        endcase
    end
endmodule
