"""The card game Savernake Forest, played in a browser."""
