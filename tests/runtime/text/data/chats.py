"""Conversations, and templates that write what those of the model families write."""

CONVERSATIONS = [
    [("user", "Hello!")],
    [("system", " Be brief.\n"), ("user", "\n\nWhat is 12 + 345? \x1f")],
    [("user", "Café 你好 👍🏽"), ("assistant", "\u0301e \r\n"), ("user", "")],
    [("user", "a"), ("system", "b"), ("assistant", "<think>\nc\n</think>\n\nd"), ("user", "e")],
    [("user", "a"), ("assistant", "<think>\nb\n</think>\nc"), ("assistant", "\nd")],
]

CHATML_TURN = "'<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n'"
CHATML_REPLY = "{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}"
CHATML = "{% for message in messages %}{{ " + CHATML_TURN + " }}{% endfor %}" + CHATML_REPLY

CHATML_AS_RAW_TEXT = """{{ bos_token }}{% for message in messages %}
<|im_start|>{{ message['role'] }}
{{ message['content'] | trim }}<|im_end|>
  {% endfor %}
{# The reply. #}
{% if add_generation_prompt %}
<|im_start|>assistant
{% endif %}
"""

DEFAULT_SYSTEM = """{%- if tools %}
  {{- '<|im_start|>system\\nYou have tools.<|im_end|>\\n' }}
{%- elif messages[0].role != 'system' -%}
  {{ '<|im_start|>system\\nYou\\'re a small model.<|im_end|>\\n' }}
{%- endif %}"""

REASONING = (
    """{%- set ns = namespace(last_query_index=messages | length - 1) %}
{%- for message in messages %}
  {%- if message.role == 'user' %}{% set ns.last_query_index = loop.index0 %}{% endif %}
{%- endfor %}
{%- for message in messages %}
  {%- if message.role != 'assistant' %}
    {{- """
    + CHATML_TURN
    + """ }}
  {%- else %}
    {%- set content = message.content %}
    {%- set thought = '' %}
    {%- if '</think>' in content %}
      {%- set thought = content.split('</think>')[0].split('<think>')[-1].strip('\\n') %}
      {%- set content = content.split('</think>')[-1].lstrip('\\n') %}
    {%- endif %}
    {%- if loop.index0 > ns.last_query_index and (loop.last or thought) %}
      {{- '<|im_start|>' + message.role + '\\n<think>\\n' + thought.strip('\\n') }}
      {{- '\\n</think>\\n\\n' + content.lstrip('\\n') }}
    {%- else %}
      {{- '<|im_start|>' + message.role + '\\n' + content }}
    {%- endif %}
    {{- '<|im_end|>\\n' }}
  {%- endif %}
{%- endfor %}"""
    + CHATML_REPLY
)

LLAMA3_TURNS = """{%- for message in messages %}
  {{- '<|start_header_id|>' + message.role + '<|end_header_id|>\\n\\n' }}
  {{- message.content | trim + '<|eot_id|>' }}
{%- endfor %}
{{- '<|start_header_id|>assistant<|end_header_id|>\\n\\n' }}"""

DATED_HEADER = """{%- if date_string is not defined %}{% set date_string = DATE %}{% endif %}
{%- set system = '' %}
{%- if messages[0].role == 'system' %}
  {%- set system = messages[0].content | trim %}
  {%- set messages = messages[1:] %}
{%- endif %}
{{- bos_token + '<|start_header_id|>system<|end_header_id|>\\n\\n' }}
{{- 'Cutting Knowledge Date: December 2023\\nToday Date: ' + date_string + '\\n\\n' }}
{{- system + '<|eot_id|>' }}
"""

# A name, and then the architecture, the template and the date to give it.
TEMPLATES: dict[str, tuple[str, str, str | None]] = {
    "ChatMl": ("qwen", CHATML, None),
    "ChatMlAsRawText": ("qwen", CHATML_AS_RAW_TEXT, None),
    "DefaultSystemMessage": ("smollm2", DEFAULT_SYSTEM + CHATML, None),
    "Reasoning": ("qwen", REASONING, None),
    "Llama3": ("llama3", "{{ bos_token }}" + LLAMA3_TURNS, None),
    "FixedDate": ("llama3", DATED_HEADER.replace("DATE", "'26 Jul 2024'") + LLAMA3_TURNS, None),
    "GivenDate": (
        "llama3",
        DATED_HEADER.replace("DATE", "strftime_now('%d %b %Y')") + LLAMA3_TURNS,
        "01 Feb 2025",
    ),
}
