// The serial output: prints one message of message_rom.v, filling in its marks.
module printer #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1),
    parameter [8*126-1:0] INFO = "nimhdl"
) (
    input  wire         clk,
    input  wire         start,
    output wire         busy,
    // All of these must hold while it is busy.
    input  wire [4:0]   message,
    input  wire [6:0]   typed,
    input  wire [R-1:0] index,
    input  wire [B-1:0] value,
    input  wire [R-1:0] count,
    // The board: `heap` is heap `listed`, one cycle later.
    output reg  [R-1:0] listed,
    input  wire [B-1:0] heap,
    output wire         tx
);
    localparam W = B > R ? B : R;
    localparam [1:0] IDLE = 0, FETCH = 1, PRINT = 2;

    reg [1:0] state;
    reg [6:0] place;
    initial {state, place, listed} = 0;

    wire [6:0] character, digit;
    wire       ready, number_busy, send_digit;
    wire [7:0] mark = {1'b0, character};

    reg [W-1:0] number;
    reg         is_number;
    always @* begin
        number    = 0;
        is_number = 1;
        case (mark)
            "#":     number[R-1:0] = index;
            "$":     number[B-1:0] = value;
            "*":     number[B-1:0] = heap;
            "^":     number[B-1:0] = {B{1'b1}};
            "&":     number[R-1:0] = N[R-1:0];
            default: is_number = 0;
        endcase
    end

    wire printing   = state == PRINT && !number_busy;
    wire is_text    = !is_number && character != 0;
    wire list_ended = mark == "*" && listed == count;

    assign busy = state != IDLE || number_busy;

    always @(posedge clk)
        if (state == IDLE) begin
            listed <= 0;
            if (start) state <= FETCH;
        end else if (state == FETCH) begin
            state <= PRINT;
        end else if (printing && mark == "*" && !list_ended) begin
            listed <= listed + 1;
        end else if (printing && (ready || !is_text)) begin
            place <= place + 1;
            state <= &place ? IDLE : FETCH;
        end

    message_rom #(.INFO(INFO)) rom (
        .clk(clk), .message(message), .place(place), .character(character)
    );

    decimal_writer #(.W(W)) numbers (
        .clk(clk), .start(printing && is_number && !list_ended), .number(number),
        .busy(number_busy), .send(send_digit), .character(digit), .ready(ready)
    );

    uart_tx transmitter (
        .clk(clk), .send(send_digit || printing && is_text), .ready(ready), .tx(tx),
        .character(number_busy ? digit : mark == "@" ? typed : character)
    );
endmodule
