// Made by nimhdl: the settings of the game.
`ifndef NIM_SETTINGS
`define NIM_SETTINGS
`define NIM_B {{ settings.bits }}
`define NIM_N {{ settings.heaps }}
`define NIM_INFO "{{ info }}"
{%- for design in designs %}
`define NIM_{{ design.module|upper }}
{%- endfor %}
`define NIM_LATENCY {{ latency }}
`define NIM_SELECTOR_CLOCK{% if latency > 0 %} .clk(clk),{% endif %}
{%- if seven_segment %}
`define NIM_SEVEN_SEGMENT
{%- endif %}
`endif

