# A small game with health, hit reactions and death.
