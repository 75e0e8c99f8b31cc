"""`admiral setup`: the interview that turns an owner's manual into a ruleset and a workbook of cards."""
