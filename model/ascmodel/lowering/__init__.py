"""From terms to graphs: loops are chosen, views become addresses, and dtypes become those that the ops take."""
