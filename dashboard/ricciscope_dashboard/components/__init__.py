"""Panels, controls and drawings that pages share."""
