require_gl: false
