"""Where new environments come from: rules that learn, chance, a language model or any command."""
