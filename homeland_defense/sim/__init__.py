"""The rules: state + commands → state + events, compiled, in fixed ticks."""
