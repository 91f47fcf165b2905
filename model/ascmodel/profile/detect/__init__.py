"""Finding the repeated layers of a step from its kernels alone.

`stacks` finds a kernel that runs once per layer, `cuts` finds where between two of those a layer begins, `layers`
sorts the layers into kinds, and `draft` writes the config. Stretches of kernels are always compared as bags, since
their order changes whenever several streams run.
"""
