# Three mistakes that atc accepts in silence: a space, an upper-case value and a misspelt name.
atc --model=resnet50.onnx --framework=5 --output=resnet50 --soc_version=Ascend910B1 \
    --input_shape="image:1,3,224,224" --oo_level=O3 \
    --optimization_switch="PrunePass:off; CastRemovePass:off;AddNPass:OFF;TensorMoveDeletPass:off"
