"""Overlap, TF-IDF, BERT and their blend."""
