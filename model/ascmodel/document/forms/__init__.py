"""The fields that the inspector shows, each with the edit that typing in it makes."""
