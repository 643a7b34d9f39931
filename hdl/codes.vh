// The names shared by the modules of the game. Each module uses only some.
/* verilator lint_off UNUSEDPARAM */

// Tokens: what the input queue holds besides printable characters.
localparam [6:0]
    TOKEN_STRAY   = 7'h01,  // a byte that is not text
    TOKEN_BROKEN  = 7'h02,  // a byte with no stop bit
    TOKEN_ERASE   = 7'h08,
    TOKEN_END     = 7'h0a,  // ends a line
    TOKEN_DROPPED = 7'h0b;  // ends a line that the queue had no room for

// Requests to the referee. SAY and ERROR codes print their text in message_rom.v.
localparam [4:0]
    SAY_NOTHING       = 5'd0,
    SAY_PROMPT        = 5'd1,
    SAY_TYPED         = 5'd2,
    SAY_ERASE         = 5'd3,
    SAY_NEWLINE       = 5'd4,   // this text and all later ones end their line
    SAY_INFO          = 5'd5,
    SAY_HELP          = 5'd6,
    SAY_BOARD         = 5'd7,
    SAY_YOUR_MOVE     = 5'd8,
    SAY_YOU_WIN       = 5'd9,
    SAY_MACHINE_WINS  = 5'd10,
    SAY_YOU_SET       = 5'd11,
    SAY_REST          = 5'd12,
    SAY_RECURRENT     = 5'd13,
    SAY_SHOOTOUT      = 5'd14,
    SAY_BOUTON        = 5'd15,
    ERROR_SYNTAX      = 5'd16,
    ERROR_TOO_BIG     = 5'd17,
    ERROR_TOO_MANY    = 5'd18,
    ERROR_NO_HEAP     = 5'd19,
    ERROR_NOT_SMALLER = 5'd20,
    ERROR_GAME_OVER   = 5'd21,
    ERROR_FRAMING     = 5'd22,
    ERROR_STRAY       = 5'd23,
    ERROR_TOO_LONG    = 5'd24,
    ERROR_DROPPED     = 5'd25,
    DO_SHOW           = 5'd26,
    DO_MOVE           = 5'd27,
    DO_NEW            = 5'd28,  // the drafted board; the person begins
    DO_GO             = 5'd29,  // the drafted board; the machine begins
    DO_STARTER        = 5'd30,  // the starter board; the person begins
    DO_GO_HERE        = 5'd31;  // the present board; the machine begins

/* verilator lint_on UNUSEDPARAM */
