"""What a person sees at a terminal. Only `page` imports rich, and only a terminal on stdout leads there."""
