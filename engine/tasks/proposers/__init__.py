"""Where tasks come from when nobody wrote them: rules over what scenes afford, or a language model."""
