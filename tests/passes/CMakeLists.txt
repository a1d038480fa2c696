ingot_add_lit_tests(passes)
