"""One module for each file format. `ascmodel.load` and `ascmodel.save` choose between them."""
