"""How teaching resources get passed on: measures, simulation and forecasts."""
