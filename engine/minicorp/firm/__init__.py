"""The firm: agents in standing roles who run the company together, and the record of who knew and decided what.

Start from `simgen.minicorp.firm.firm.Firm`.
"""
