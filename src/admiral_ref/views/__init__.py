"""Figures and codes turned into sentences, tables, JSON and pages."""
