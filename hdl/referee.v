// The rules: serves one request at a time, checks the person's moves, and has the engine
// look at every position, whoever is to move.
module referee #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1)
) (
    input  wire         clk,
    input  wire         awake,          // block RAM has started up
    // A request, held until it is served.
    output wire         idle,
    input  wire         request,
    input  wire [4:0]   code,
    input  wire [R-1:0] asked_index,
    input  wire [B-1:0] asked_value,
    input  wire [R-1:0] drafted,
    output wire         served,
    // The game.
    output reg  [R-1:0] count,          // heaps in play
    output reg          machine_turn,
    output reg          opening,        // nobody has moved yet
    output reg          over,
    output wire         new_game,
    // The board: `heap` and `exists` are read at `index`.
    output reg  [R-1:0] index,
    output reg  [B-1:0] value,
    output wire         write,
    output wire         adopt_draft,
    input  wire         exists,
    input  wire [B-1:0] heap,
    // The printer.
    output reg          say,
    output reg  [4:0]   message,
    input  wire         printing,
    // The engine.
    output wire         think,
    input  wire         answered,
    input  wire         answer_valid,
    input  wire [R-1:0] answer_index,
    input  wire [B-1:0] answer_value,
    input  wire [4:0]   answer_message
);
    `include "codes.vh"
    localparam [3:0]
        WAKE = 0, IDLE = 1, DISPATCH = 2, FILL = 3, BEGIN = 4, FETCH = 5, CHECK = 6,
        PLAY = 7, SHOW = 8, THINK = 9, AWAIT = 10, STATUS = 11, FINISH = 12;

    // The starter board is 3 4 5, or as much of it as fits.
    localparam STARTER_HEAPS = N < 3 ? N : 3, STARTER_LAST = STARTER_HEAPS - 1;
    localparam [63:0] STARTER_FIRST = 3, STARTER_STEP = B < 3 ? 0 : 1;

    reg [3:0] state;
    reg       greeting;  // the power-on game, which nobody requested
    initial {state, greeting, count, machine_turn, opening, over, index, value, say, message} = 0;

    wire active = !say && !printing;

    assign idle        = state == IDLE;
    assign served      = active && state == FINISH && !greeting;
    assign new_game    = state == BEGIN;
    assign write       = state == FILL || state == PLAY;
    assign adopt_draft = state == DISPATCH && (code == DO_NEW || code == DO_GO);
    assign think       = active && state == THINK;

    task print(input [4:0] what, input [3:0] next);
        {say, message, state} <= {1'b1, what, next};
    endtask

    task lay_out_starter;
        begin
            {count, value}        <= {STARTER_HEAPS[R-1:0], STARTER_FIRST[B-1:0]};
            {index, machine_turn} <= 0;
        end
    endtask

    always @(posedge clk) begin
        say <= 0;
        if (active) case (state)
            WAKE: if (awake) begin
                greeting <= 1;
                lay_out_starter;
                print(SAY_INFO, FILL);
            end
            IDLE: if (request) state <= DISPATCH;
            DISPATCH: case (code)
                DO_SHOW: state <= SHOW;
                DO_MOVE: {index, value, state} <= {asked_index, asked_value, FETCH};
                DO_NEW, DO_GO, DO_GO_HERE: begin
                    if (adopt_draft) count <= drafted;
                    machine_turn <= code != DO_NEW;
                    state        <= BEGIN;
                end
                DO_STARTER: begin
                    lay_out_starter;
                    state <= FILL;
                end
                default: print(code, FINISH);
            endcase
            FILL: begin
                {index, value} <= {index + 1'b1, value + STARTER_STEP[B-1:0]};
                if (index == STARTER_LAST[R-1:0]) state <= BEGIN;
            end
            BEGIN: {index, opening, state} <= {{R{1'b0}}, 1'b1, SHOW};
            FETCH: state <= CHECK;
            CHECK:
                if (over)               print(ERROR_GAME_OVER, FINISH);
                else if (!exists)       print(ERROR_NO_HEAP, FINISH);
                else if (value >= heap) print(ERROR_NOT_SMALLER, FINISH);
                else                    print(SAY_YOU_SET, PLAY);
            PLAY:  {machine_turn, opening, state} <= {!machine_turn, 1'b0, SHOW};
            SHOW:  print(SAY_BOARD, THINK);
            THINK: state <= AWAIT;
            AWAIT: if (answered) begin
                over <= !answer_valid;
                if (answer_valid && machine_turn) begin
                    {index, value} <= {answer_index, answer_value};
                    print(answer_message, PLAY);
                end else begin
                    state <= STATUS;
                end
            end
            STATUS:  print(!over ? SAY_YOUR_MOVE : machine_turn ? SAY_YOU_WIN : SAY_MACHINE_WINS, FINISH);
            default: {greeting, state} <= {1'b0, IDLE};
        endcase
    end
endmodule
