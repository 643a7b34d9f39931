{%- macro show(fields, word) %}
{%- for field in fields %}
{%- if field.is_heaps %}
            $write(" {{ field.text }}=");
            for (k = {{ field.low }}; k < {{ field.low + field.width }}; k = k + {{ field.step }})
                if (k == {{ field.low }}) $write("%0d", {{ word }}[k +: {{ field.step }}]); else $write(",%0d", {{ word }}[k +: {{ field.step }}]);
{%- else if field.width <= 64 %}
            $write(" {{ field.text }}=%0d", {{ word }}[{{ field.low }} +: {{ field.width }}]);
{%- else %}
            $write(" {{ field.text }}=0b");
            for (k = {{ field.low + field.width - 1 }}; k >= {{ field.low }}; k = k - 1) $write("%b", {{ word }}[k]);
{%- endif %}
{%- endfor %}
{%- endmacro -%}
// A self-checking testbench for {{ module }}.v, made by nimhdl. Run either pair of commands in its folder:
{%- for command in commands %}
//   $ {{ command }}
{%- endfor %}
// It prints PASS, or it prints FAIL and exits with an error. With +vcd it writes {{ module }}.vcd.
//
// Each line of {{ module }}_vectors.hex is one cycle: from the top bit down, a 1 that marks it as read, the
// inputs and the expected outputs, with the first port lowest in each. No expected value comes from the netlist.
module {{ module }}_tb;
    localparam COUNT = {{ count }}, LATENCY = {{ latency }};
    localparam INPUTS = {{ input_bits }}, OUTPUTS = {{ output_bits }}, MARK = INPUTS + OUTPUTS;

    reg [MARK:0] vectors [0:COUNT-1];
    /* verilator lint_off UNUSED */
    reg [MARK:0] applied;
    integer k;
    /* verilator lint_on UNUSED */
    reg clk;
    integer cycle;
    wire [OUTPUTS-1:0] actual;

    {{ module }} dut (
{%- if let Some(clock) = clock %}
        .{{ clock }}(clk),
{%- endif %}
{%- for field in inputs %}
        .{{ field.identifier }}(applied[OUTPUTS + {{ field.low }} +: {{ field.width }}]),
{%- endfor %}
{%- for field in outputs %}
        .{{ field.identifier }}(actual[{{ field.low }} +: {{ field.width }}]){% if !loop.last %},{% endif %}
{%- endfor %}
    );

    initial begin
        $readmemh("{{ module }}_vectors.hex", vectors);
        if ($test$plusargs("vcd")) begin
            $dumpfile("{{ module }}.vcd");
            $dumpvars(0, dut);
        end
        applied = vectors[0];
        cycle = 0;
        clk = 0;
        forever #5 clk = !clk;
    end

    /* verilator lint_off BLKSEQ */
{%- if input_bits > 0 %}
    task show_inputs(input [INPUTS-1:0] inputs);
        begin
            $write("  inputs  ");
{%- call show(inputs, "inputs") %}{% endcall %}
            $write("\n");
        end
    endtask
{%- endif %}

    task show_outputs(input [OUTPUTS-1:0] outputs);
        begin
{%- call show(outputs, "outputs") %}{% endcall %}
{%- if outputs_a_move %}
{%- let valid = outputs[outputs.len() - 3] %}{% let index = outputs[outputs.len() - 2] %}{% let value = outputs[outputs.len() - 1] %}
            if (outputs[{{ valid.low }}] === 1'b0) $write(" (no move)");
            else $write(" (set heap %0d to %0d)", outputs[{{ index.low }} +: {{ index.width }}], outputs[{{ value.low }} +: {{ value.width }}]);
{%- endif %}
            $write("\n");
        end
    endtask

    // Compares with !==, so that an X fails.
    task check(input [MARK:0] vector, input integer number);
        if (vector[MARK] !== 1'b1 || ^vector === 1'bx || number >= COUNT) begin
            $display("FAIL: vector %0d of {{ module }}_vectors.hex is missing or damaged", number);
            $fatal(1);
        end else if (actual !== vector[OUTPUTS-1:0]) begin
            $display("FAIL: at vector %0d", number);
{%- if input_bits > 0 %}
            show_inputs(vector[OUTPUTS +: INPUTS]);
{%- endif %}
            $write("  expected");
            show_outputs(vector[OUTPUTS-1:0]);
            $write("  actual  ");
            show_outputs(actual);
            $dumpflush;
            $fatal(1);
        end else if (number == COUNT - 1) begin
            $display("PASS: %0d vectors", COUNT);
            $finish;
        end
    endtask
    /* verilator lint_on BLKSEQ */

    // Outputs are read just before the edge. A pipeline drains under other inputs than its last.
    always @(posedge clk) begin
        if (cycle >= LATENCY) check(vectors[cycle - LATENCY], cycle - LATENCY);
        applied <= cycle + 1 < COUNT ? vectors[cycle + 1] : ~vectors[COUNT - 1];
        cycle <= cycle + 1;
    end
endmodule
