// The serial input: turns the rx pin into requests to the referee.
module console #(
    parameter B = 8,
    parameter N = 16,
    parameter R = $clog2(N + 1)
) (
    input  wire         clk,
    input  wire         rx,
    output wire         request,
    output wire [4:0]   code,
    output wire [R-1:0] index,
    output wire [B-1:0] value,
    output wire [6:0]   typed,      // the character of SAY_TYPED
    input  wire         served,
    input  wire         may_draft,
    output wire         draft,      // store `value` as heap `drafted` of the next board
    output wire [R-1:0] drafted
);
    // Room for the fullest board with a comma and a space after each heap.
    localparam DIGITS = B * 30103 / 100000 + 1;
    localparam LONGEST = N * (DIGITS + 2) + 16;
    localparam LENGTH_BITS = $clog2(LONGEST > 256 ? LONGEST : 256);

    wire [7:0] data;
    wire [6:0] symbol;
    wire [4:0] command;
    wire       strobe, broken, available, take, feed, clear;

    uart_rx receiver (.clk(clk), .rx(rx), .strobe(strobe), .data(data), .broken(broken));

    input_queue queue (
        .clk(clk), .strobe(strobe), .data(data), .broken(broken),
        .available(available), .token(typed), .take(take)
    );

    line_editor #(.LENGTH_BITS(LENGTH_BITS)) editor (
        .clk(clk), .available(available), .token(typed), .take(take),
        .may_feed(may_draft), .feed(feed), .symbol(symbol), .clear(clear), .command(command),
        .request(request), .code(code), .served(served)
    );

    command_parser #(.B(B), .N(N)) parser (
        .clk(clk), .clear(clear), .feed(feed), .symbol(symbol), .command(command),
        .number_ends(draft), .count(drafted), .index(index), .value(value)
    );
endmodule
