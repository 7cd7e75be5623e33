"""Sentences, in the reader's language, for the codes and figures of the layers below."""
