"""How much of a published number is luck: one pipeline over many seeded splits."""
