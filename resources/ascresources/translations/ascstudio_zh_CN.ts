<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>ascstudio</name>
    <message>
      <source>"dtype" must be a list with one code per output.</source>
      <translation>"dtype" 必须是列表，每个输出对应一个编码。</translation>
    </message>
    <message>
      <source>"shape" must be an object with "inputs" and "outputs".</source>
      <translation>"shape" 必须是含有 "inputs" 和 "outputs" 的对象。</translation>
    </message>
    <message>
      <source>"{key}" must be a list, with one list per tensor.</source>
      <translation>"{key}" 必须是列表，其中每个张量对应一个列表。</translation>
    </message>
    <message>
      <source>&amp;Arrange</source>
      <translation>排列(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Go</source>
      <translation>转到(&amp;G)</translation>
    </message>
    <message>
      <source>&amp;Help</source>
      <translation>帮助(&amp;H)</translation>
    </message>
    <message>
      <source>&amp;Insert</source>
      <translation>插入(&amp;I)</translation>
    </message>
    <message>
      <source>&amp;Tools</source>
      <translation>工具(&amp;T)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>(a new runtime entry)</source>
      <translation>（新运行时条目）</translation>
    </message>
    <message>
      <source>(excluded)</source>
      <translation>（已排除）</translation>
    </message>
    <message>
      <source>(layers)</source>
      <translation>（各层）</translation>
    </message>
    <message>
      <source>(no counterpart)</source>
      <translation>（无对应项）</translation>
    </message>
    <message>
      <source>(no owner)</source>
      <translation>（无归属）</translation>
    </message>
    <message>
      <source>(outside the layers)</source>
      <translation>（层之外）</translation>
    </message>
    <message>
      <source>(unmapped)</source>
      <translation>（未映射）</translation>
    </message>
    <message>
      <source>+ added</source>
      <translation>+ 新增</translation>
    </message>
    <message>
      <source>--size applies only with --values.</source>
      <translation>--size 只能与 --values 一起使用。</translation>
    </message>
    <message>
      <source>A Broadcast is done inside the op that reads it.</source>
      <translation>Broadcast 在读取它的算子内部完成。</translation>
    </message>
    <message>
      <source>A MatMul reads its inputs straight from memory, so the compiler leaves this op out.</source>
      <translation>MatMul 直接从内存读取输入，因此编译器会漏掉此算子。</translation>
    </message>
    <message>
      <source>A Split cuts along one axis only.</source>
      <translation>Split 只能沿一个轴切分。</translation>
    </message>
    <message>
      <source>A Split has from 1 to {most} outputs.</source>
      <translation>Split 的输出个数须为 1 到 {most}。</translation>
    </message>
    <message>
      <source>A Transpose keeps each axis of its input once.</source>
      <translation>Transpose 必须保留输入的每个轴，且各出现一次。</translation>
    </message>
    <message>
      <source>A Transpose moves the axis that it joins, and the compiler keeps the parts' old offsets.</source>
      <translation>Transpose 移动了它所拼接的轴，而编译器仍沿用各部分原来的偏移。</translation>
    </message>
    <message>
      <source>A Workspace does not cut a graph, so another input lands in the reduction's last phase.</source>
      <translation>Workspace 不会切分图，因此另一个输入落入了归约的最后一个阶段。</translation>
    </message>
    <message>
      <source>A Workspace does not cut a graph, so the reduction is read back before it is complete.</source>
      <translation>Workspace 不会切分图，因此归约尚未完成就被读回。</translation>
    </message>
    <message>
      <source>A buffer has the dtype of what is stored into it.</source>
      <translation>缓冲区的 dtype 与存入的数据一致。</translation>
    </message>
    <message>
      <source>A capture does not record the values of numbers, so each is an argument.</source>
      <translation>采集数据不记录标量的值，因此每个标量都是一个参数。</translation>
    </message>
    <message>
      <source>A chain cannot hold a cycle, so this is written as statements.</source>
      <translation>调用链无法表示环，因此改写为语句形式。</translation>
    </message>
    <message>
      <source>A change here reaches every graph of the kernel.</source>
      <translation>这里的修改会作用于内核的每张图。</translation>
    </message>
    <message>
      <source>A colon must stand between the name and the value.</source>
      <translation>名称与值之间必须是冒号。</translation>
    </message>
    <message>
      <source>A custom op takes its shapes and dtypes from a JSON rule, or its meaning from a formula.
Choose New, or import a rule file.</source>
      <translation>自定义算子由 JSON 规则给出形状和数据类型，或由公式给出含义。
请选择“新建”，或导入规则文件。</translation>
    </message>
    <message>
      <source>A dimension must be a whole number or a string.</source>
      <translation>维度必须是整数或字符串。</translation>
    </message>
    <message>
      <source>A dtype code is from 0 to 42, and not 28.</source>
      <translation>dtype 编码的范围是 0 到 42，且不能为 28。</translation>
    </message>
    <message>
      <source>A dtype is a code, such as 0 for float32 or 1 for float16.</source>
      <translation>dtype 用编码表示，例如 0 表示 float32，1 表示 float16。</translation>
    </message>
    <message>
      <source>A dtype is needed here, such as torch.float16 or np.float16.</source>
      <translation>此处需要数据类型，例如 torch.float16 或 np.float16。</translation>
    </message>
    <message>
      <source>A file that was being written could not be finished.</source>
      <translation>有一个正在写入的文件未能完成。</translation>
    </message>
    <message>
      <source>A float cannot be stored in place in {dtype}.</source>
      <translation>浮点数不能原地写入 {dtype}。</translation>
    </message>
    <message>
      <source>A formatted field may be at most 99 characters wide.</source>
      <translation>格式化字段的宽度最多为 99 个字符。</translation>
    </message>
    <message>
      <source>A formula cannot give {keyword} to {name}.</source>
      <translation>公式中不能向 {name} 传入 {keyword}。</translation>
    </message>
    <message>
      <source>A formula is a function, such as def f(x: "float16[b, 4096]"): return x * 2</source>
      <translation>公式是一个函数，例如 def f(x: "float16[b, 4096]"): return x * 2</translation>
    </message>
    <message>
      <source>A formula may have at most {limit} operations.</source>
      <translation>公式最多可包含 {limit} 个运算。</translation>
    </message>
    <message>
      <source>A fused graph cannot hold a {op}.</source>
      <translation>融合图不能包含 {op}。</translation>
    </message>
    <message>
      <source>A fused graph has no axes of its own.</source>
      <translation>融合图没有自己的轴。</translation>
    </message>
    <message>
      <source>A fused graph has no loops. Open one of its kernels.</source>
      <translation>融合图没有循环。请打开其中一个 Kernel。</translation>
    </message>
    <message>
      <source>A fused graph holds no ops. Open one of its inner graphs first.</source>
      <translation>融合图中不能放置算子。请先打开它的一个子图。</translation>
    </message>
    <message>
      <source>A fused graph holds only buffers and wrapped graphs, not a {op}.</source>
      <translation>融合图只能包含缓冲区和子图，不能包含 {op}。</translation>
    </message>
    <message>
      <source>A fusion result is limited to {entries} passes.</source>
      <translation>融合结果最多包含 {entries} 个 Pass。</translation>
    </message>
    <message>
      <source>A fusion switch file cannot hold {names}. Export that in another form.</source>
      <translation>融合开关文件无法包含 {names}。请用其他形式导出。</translation>
    </message>
    <message>
      <source>A fusion switch file cannot set these passes as shown ({count}): {names}. Use the switch string.</source>
      <translation>融合开关文件无法按所示方式设置以下 {count} 个 Pass：{names}。请使用开关字符串。</translation>
    </message>
    <message>
      <source>A fusion switch file cannot turn it off.</source>
      <translation>融合开关文件无法关闭它。</translation>
    </message>
    <message>
      <source>A fusion switch file must hold one JSON object.</source>
      <translation>融合开关文件必须是一个 JSON 对象。</translation>
    </message>
    <message>
      <source>A ge_readable listing has no shapes or strides. Open the ge_proto_*.txt file beside it.</source>
      <translation>ge_readable 文件不含形状和步长。请打开同目录下的 ge_proto_*.txt 文件。</translation>
    </message>
    <message>
      <source>A graph has at most {most} axes.</source>
      <translation>一张图最多有 {most} 个轴。</translation>
    </message>
    <message>
      <source>A graph may have at most {limit} axes.</source>
      <translation>一张图最多有 {limit} 个轴。</translation>
    </message>
    <message>
      <source>A graph needs a name.</source>
      <translation>图名不能为空。</translation>
    </message>
    <message>
      <source>A graph this large is not followed live. Press Refresh or Copy.</source>
      <translation>图太大，代码不会实时更新。请点击“刷新”或“复制”。</translation>
    </message>
    <message>
      <source>A layer with a norm and attention usually has a residual path, but there are no branches.</source>
      <translation>含归一化和注意力的层通常有残差路径，但此处没有 branches。</translation>
    </message>
    <message>
      <source>A list of tensors is needed here.</source>
      <translation>此处需要张量列表。</translation>
    </message>
    <message>
      <source>A list or a text may hold at most {limit} items.</source>
      <translation>列表或字符串最多包含 {limit} 项。</translation>
    </message>
    <message>
      <source>A loss needs floats. Cast the operands first.</source>
      <translation>损失函数需要浮点数。请先转换操作数的类型。</translation>
    </message>
    <message>
      <source>A mask as an index gives a size that depends on the values. Use where.</source>
      <translation>以掩码作索引时，结果的大小取决于数值。请使用 where。</translation>
    </message>
    <message>
      <source>A matrix product takes two tensors that have dims.</source>
      <translation>矩阵乘法需要两个至少有一维的张量。</translation>
    </message>
    <message>
      <source>A name holds only letters, digits, dots, hyphens and underscores.</source>
      <translation>名称只能包含字母、数字、点、连字符和下划线。</translation>
    </message>
    <message>
      <source>A name or an attribute may have at most {limit} characters.</source>
      <translation>名称或属性最多 {limit} 个字符。</translation>
    </message>
    <message>
      <source>A new kind of layer…</source>
      <translation>新的层类型…</translation>
    </message>
    <message>
      <source>A new line in a comment</source>
      <translation>在注释中换行</translation>
    </message>
    <message>
      <source>A new name is used everywhere in the kernel.</source>
      <translation>新名称会用于整个内核。</translation>
    </message>
    <message>
      <source>A new part…</source>
      <translation>新模块…</translation>
    </message>
    <message>
      <source>A node cannot feed itself.</source>
      <translation>节点不能连接到自身。</translation>
    </message>
    <message>
      <source>A node has a view that is pinned to {axis}.</source>
      <translation>有节点的视图固定在 {axis} 上。</translation>
    </message>
    <message>
      <source>A node has from 1 to {most} inputs.</source>
      <translation>节点的输入个数须为 1 到 {most}。</translation>
    </message>
    <message>
      <source>A node has from 1 to {most} outputs.</source>
      <translation>节点的输出个数须为 1 到 {most}。</translation>
    </message>
    <message>
      <source>A node may have at most {limit} outputs.</source>
      <translation>一个节点最多有 {limit} 个输出。</translation>
    </message>
    <message>
      <source>A node needs a name.</source>
      <translation>节点名不能为空。</translation>
    </message>
    <message>
      <source>A node of {graph} wraps a graph that the document does not hold.</source>
      <translation>{graph} 的某个节点引用了文档中不存在的子图。</translation>
    </message>
    <message>
      <source>A node that wraps a graph can be pasted only into a fused graph of its own document.</source>
      <translation>包含子图的节点只能粘贴到同一文档的融合图中。</translation>
    </message>
    <message>
      <source>A number can only be raised to a whole power.</source>
      <translation>数字的指数只能是整数。</translation>
    </message>
    <message>
      <source>A number may have at most {limit} bits.</source>
      <translation>数字最多 {limit} 位（bit）。</translation>
    </message>
    <message>
      <source>A number or a name is expected here, not “{text}”.</source>
      <translation>此处应为数字或名称，而不是“{text}”。</translation>
    </message>
    <message>
      <source>A number, a symbol or an expression such as 4*s1</source>
      <translation>数字、符号或表达式，例如 4*s1</translation>
    </message>
    <message>
      <source>A part inside a layer is made in every instance of that layer.</source>
      <translation>层内的模块会在该层的每个实例中创建。</translation>
    </message>
    <message>
      <source>A product may hold at most {limit} sums.</source>
      <translation>一个乘积最多包含 {limit} 个和式。</translation>
    </message>
    <message>
      <source>A quotation mark is never closed.</source>
      <translation>引号未闭合。</translation>
    </message>
    <message>
      <source>A quotation mark is not closed, or stands in the middle of a cell.</source>
      <translation>有引号未闭合，或出现在单元格中间。</translation>
    </message>
    <message>
      <source>A result must keep the rank of the inputs. Reduce with keepdim=True.</source>
      <translation>结果的维数必须与输入相同。归约时请使用 keepdim=True。</translation>
    </message>
    <message>
      <source>A result with more readers is stored, not recomputed.</source>
      <translation>消费者数超过此值的结果会被存储，而不是重算。</translation>
    </message>
    <message>
      <source>A row of {length} elements must stay on chip, and does not fit into UB.</source>
      <translation>含 {length} 个元素的一行必须驻留片上，但 UB 放不下。</translation>
    </message>
    <message>
      <source>A row of {length} elements must stay on chip. The kernel fails when it runs on one that does not fit.</source>
      <translation>含 {length} 个元素的一行必须驻留片上。行长超限时，Kernel 会在运行时失败。</translation>
    </message>
    <message>
      <source>A rule cannot use “{text}”. It has + - * and Div, Floor, Ceil, Pow and Mod.</source>
      <translation>规则中不能使用“{text}”。可用的有 + - * 以及 Div、Floor、Ceil、Pow 和 Mod。</translation>
    </message>
    <message>
      <source>A rule has no way to write {text}.</source>
      <translation>规则无法表示 {text}。</translation>
    </message>
    <message>
      <source>A rule is an object with the key "shape".</source>
      <translation>规则必须是含有 "shape" 键的对象。</translation>
    </message>
    <message>
      <source>A runtime entry has this name too.</source>
      <translation>有运行时条目与此同名。</translation>
    </message>
    <message>
      <source>A runtime_pattern needs an architecture_group_type.</source>
      <translation>runtime_pattern 需要 architecture_group_type。</translation>
    </message>
    <message>
      <source>A sample value is a whole number of at least 1.</source>
      <translation>示例值须为不小于 1 的整数。</translation>
    </message>
    <message>
      <source>A script is limited to {characters} characters.</source>
      <translation>脚本最多 {characters} 个字符。</translation>
    </message>
    <message>
      <source>A semicolon must come before forbidden_close_pass.</source>
      <translation>forbidden_close_pass 之前必须有分号。</translation>
    </message>
    <message>
      <source>A setting of {name} has no effect. {hidden} But this wins: {winner}</source>
      <translation>{name} 的一项设置不生效。{hidden}但以此为准：{winner}</translation>
    </message>
    <message>
      <source>A size for each output, with commas. A * takes an equal share of the rest.</source>
      <translation>各输出的大小，以逗号分隔。* 表示均分剩余部分。</translation>
    </message>
    <message>
      <source>A size or a position must be a whole number that does not depend on a tensor's values.</source>
      <translation>大小或位置必须是不依赖张量数值的整数。</translation>
    </message>
    <message>
      <source>A spreadsheet has rounded {count} start times, from this line on. Wall time, busy time and the timeline are withheld; durations still hold. Use the file as the profiler wrote it.</source>
      <translation>从此行起，有 {count} 个开始时间被电子表格软件舍入。总时长、忙碌时长和时间线将不显示，各项耗时仍然有效。请使用 Profiler 生成的原始文件。</translation>
    </message>
    <message>
      <source>A statement is longer than the limit of {size} MiB.</source>
      <translation>有语句超过 {size} MiB 的长度上限。</translation>
    </message>
    <message>
      <source>A symbol's name is an English letter, then letters, digits or _, and is no function's name.</source>
      <translation>符号名须以英文字母开头，后接字母、数字或 _，且不能与函数同名。</translation>
    </message>
    <message>
      <source>A tensor may have at most {limit} axes.</source>
      <translation>一个张量最多有 {limit} 个轴。</translation>
    </message>
    <message>
      <source>A tensor or a list as an index can stand only beside slices. Index in two steps.</source>
      <translation>作为索引的张量或列表只能与切片并用。请分两步索引。</translation>
    </message>
    <message>
      <source>A tensor or a number is needed here, not {given}.</source>
      <translation>此处需要张量或数字，而不是 {given}。</translation>
    </message>
    <message>
      <source>A text dump has no axis alignment, tiling key or api fields. They take their usual values.</source>
      <translation>文本 Dump 不含轴对齐、tiling key 和 api 字段。这些内容将取默认值。</translation>
    </message>
    <message>
      <source>A tile holds at least 1 element.</source>
      <translation>一个分块至少包含 1 个元素。</translation>
    </message>
    <message>
      <source>A time of the step is not a number of zero or more.</source>
      <translation>该 Step 的某项耗时不是非负数。</translation>
    </message>
    <message>
      <source>A typical value. It gives the numbers beside symbolic sizes, and is never exported.</source>
      <translation>一个典型值，用于在符号大小旁显示具体数字，不会被导出。</translation>
    </message>
    <message>
      <source>A value does not fit {dtype}, and what the toolchain makes of that is not established.</source>
      <translation>有值超出 {dtype} 的范围，工具链对此的处理方式尚未确认。</translation>
    </message>
    <message>
      <source>A value for each symbol, such as s0=32. The graph and its samples stay as they are.</source>
      <translation>为每个符号指定值，例如 s0=32。图及其示例值不受影响。</translation>
    </message>
    <message>
      <source>A value has the wrong type: {reason}</source>
      <translation>有值的类型错误：{reason}</translation>
    </message>
    <message>
      <source>A {suffix} file has no style called {style}.</source>
      <translation>{suffix} 文件没有名为 {style} 的风格。</translation>
    </message>
    <message>
      <source>A {suffix} file is binary, so it cannot be shown as text.</source>
      <translation>{suffix} 是二进制文件，无法显示为文本。</translation>
    </message>
    <message>
      <source>ALL means nothing in ExceptionalPassOfO1Level. List each pass.</source>
      <translation>ALL 在 ExceptionalPassOfO1Level 中无效。请逐一列出各 Pass。</translation>
    </message>
    <message>
      <source>ALL means nothing in the switch string. It works only in a fusion switch file, for fusion passes.</source>
      <translation>ALL 在开关字符串中无效。它只在融合开关文件中对融合 Pass 生效。</translation>
    </message>
    <message>
      <source>ALL:on in the fusion switch file has no effect at level O1.</source>
      <translation>在级别 O1 下，融合开关文件中的 ALL:on 不生效。</translation>
    </message>
    <message>
      <source>About Asc Studio</source>
      <translation>关于 Asc Studio</translation>
    </message>
    <message>
      <source>About {name}:</source>
      <translation>关于 {name}：</translation>
    </message>
    <message>
      <source>Access</source>
      <translation>访问方式</translation>
    </message>
    <message>
      <source>Actual size</source>
      <translation>实际大小</translation>
    </message>
    <message>
      <source>Add :follow to the size to change them, or :keep to leave them.</source>
      <translation>在大小后加 :follow 使它们随之改变，或加 :keep 使它们保持不变。</translation>
    </message>
    <message>
      <source>Add :keep to the size to leave them.</source>
      <translation>在大小后加 :keep 使它们保持不变。</translation>
    </message>
    <message>
      <source>Add a comment</source>
      <translation>添加注释</translation>
    </message>
    <message>
      <source>Add a frame</source>
      <translation>添加分组框</translation>
    </message>
    <message>
      <source>Add a loop of size 1</source>
      <translation>添加大小为 1 的循环轴</translation>
    </message>
    <message>
      <source>Add a node, or open a file, and its code appears here.</source>
      <translation>添加节点或打开文件后，此处将显示其代码。</translation>
    </message>
    <message>
      <source>Add a port</source>
      <translation>添加端口</translation>
    </message>
    <message>
      <source>Add a symbol</source>
      <translation>添加符号</translation>
    </message>
    <message>
      <source>Add after {name}</source>
      <translation>在 {name} 之后添加</translation>
    </message>
    <message>
      <source>Add an axis</source>
      <translation>添加轴</translation>
    </message>
    <message>
      <source>Add an innermost axis</source>
      <translation>添加最内层的轴</translation>
    </message>
    <message>
      <source>Add an op or an expression</source>
      <translation>添加算子或表达式</translation>
    </message>
    <message>
      <source>Add an op…</source>
      <translation>添加算子…</translation>
    </message>
    <message>
      <source>Add an outermost axis</source>
      <translation>添加最外层的轴</translation>
    </message>
    <message>
      <source>Add axis {axis}</source>
      <translation>添加轴 {axis}</translation>
    </message>
    <message>
      <source>Add it to the list</source>
      <translation>添加到列表</translation>
    </message>
    <message>
      <source>Add symbol {name}</source>
      <translation>添加符号 {name}</translation>
    </message>
    <message>
      <source>Add this name as</source>
      <translation>将此名称添加为</translation>
    </message>
    <message>
      <source>Add {name}</source>
      <translation>添加 {name}</translation>
    </message>
    <message>
      <source>Add {op}</source>
      <translation>添加 {op}</translation>
    </message>
    <message>
      <source>After</source>
      <translation>之后</translation>
    </message>
    <message>
      <source>After a Concat, the compiler overwrites the offset of a Load or a Store.</source>
      <translation>在 Concat 之后，编译器会覆盖 Load 或 Store 的偏移。</translation>
    </message>
    <message>
      <source>After: {value}</source>
      <translation>之后：{value}</translation>
    </message>
    <message>
      <source>Against other settings</source>
      <translation>与其他设置对比</translation>
    </message>
    <message>
      <source>Against step {step} of {name}.</source>
      <translation>对比 {name} 的 Step {step}。</translation>
    </message>
    <message>
      <source>Align</source>
      <translation>对齐</translation>
    </message>
    <message>
      <source>Align in a column</source>
      <translation>对齐为一列</translation>
    </message>
    <message>
      <source>Align in a row</source>
      <translation>对齐为一行</translation>
    </message>
    <message>
      <source>All checks pass.</source>
      <translation>所有检查均已通过。</translation>
    </message>
    <message>
      <source>All files (*)</source>
      <translation>所有文件 (*)</translation>
    </message>
    <message>
      <source>All its inputs are wired. Cut a wire first.</source>
      <translation>所有输入均已连接。请先断开一条连线。</translation>
    </message>
    <message>
      <source>All steps</source>
      <translation>全部 Step</translation>
    </message>
    <message>
      <source>All {count} calls, which have the same options</source>
      <translation>全部 {count} 次调用（选项相同）</translation>
    </message>
    <message>
      <source>Along</source>
      <translation>沿轴</translation>
    </message>
    <message>
      <source>Also select above</source>
      <translation>同时选择上方</translation>
    </message>
    <message>
      <source>Also select below</source>
      <translation>同时选择下方</translation>
    </message>
    <message>
      <source>Also select to the left</source>
      <translation>加选左侧</translation>
    </message>
    <message>
      <source>Also select to the right</source>
      <translation>加选右侧</translation>
    </message>
    <message>
      <source>An .ascg file keeps them.</source>
      <translation>.ascg 文件可保留这些内容。</translation>
    </message>
    <message>
      <source>An Output ends the graph. To read the value again, use a Workspace.</source>
      <translation>Output 是图的终点。如需再次读取该值，请使用 Workspace。</translation>
    </message>
    <message>
      <source>An Output has one input in C++, so it is written as several with one index.</source>
      <translation>C++ 中一个 Output 只有一个输入，因此写成多个索引相同的 Output。</translation>
    </message>
    <message>
      <source>An Output has one input in this format, so it is written as {count} Outputs with the same index. They share one buffer, unless the graph is scheduled on its own from Python, which renumbers them.</source>
      <translation>此格式的 Output 只有一个输入，因此写成 {count} 个索引相同的 Output。它们共用一个缓冲区；但若从 Python 单独调度此图，它们会被重新编号。</translation>
    </message>
    <message>
      <source>An axis needs a name.</source>
      <translation>轴名不能为空。</translation>
    </message>
    <message>
      <source>An axis occurs twice in {axes}. Name each axis once.</source>
      <translation>{axes} 中有重复的轴。每个轴只能出现一次。</translation>
    </message>
    <message>
      <source>An axis's name cannot hold a comma or a semicolon, which separate axes in lists.</source>
      <translation>轴名不能包含逗号或分号，它们用于在列表中分隔轴。</translation>
    </message>
    <message>
      <source>An elementwise op keeps the shape of its inputs.</source>
      <translation>逐元素算子保持输入的形状。</translation>
    </message>
    <message>
      <source>An exclusion gives no evidence.</source>
      <translation>有排除项未给出依据。</translation>
    </message>
    <message>
      <source>An exponent may be at most {limit}.</source>
      <translation>指数最大为 {limit}。</translation>
    </message>
    <message>
      <source>An export calls it {name}.</source>
      <translation>导出时会将它命名为 {name}。</translation>
    </message>
    <message>
      <source>An export renames the Loads.</source>
      <translation>导出时会重命名这些 Load。</translation>
    </message>
    <message>
      <source>An image's name ends in .svg, .png or .pdf.</source>
      <translation>图片文件名须以 .svg、.png 或 .pdf 结尾。</translation>
    </message>
    <message>
      <source>An ini file that lists nodes to leave unfused.</source>
      <translation>列出不参与融合的节点的 ini 文件。</translation>
    </message>
    <message>
      <source>An internal option. Only the value false disables it.</source>
      <translation>内部选项。只有 false 才能禁用它。</translation>
    </message>
    <message>
      <source>An operator, such as * or +, is missing before “{text}”.</source>
      <translation>“{text}”之前缺少运算符，如 * 或 +。</translation>
    </message>
    <message>
      <source>An option key in the {detail} scope sets it to “{value}”.</source>
      <translation>{detail} 作用域中的选项键将其设为“{value}”。</translation>
    </message>
    <message>
      <source>An output dimension cannot be null or empty.</source>
      <translation>输出维度不能为 null 或空。</translation>
    </message>
    <message>
      <source>An unknown pass is taken to be on by default.</source>
      <translation>未知 Pass 视为默认开启。</translation>
    </message>
    <message>
      <source>Analysing {name}…</source>
      <translation>正在分析 {name}…</translation>
    </message>
    <message>
      <source>Another axis is already called {name}.</source>
      <translation>已有名为 {name} 的轴。</translation>
    </message>
    <message>
      <source>Another file would be unpacked to the same place.</source>
      <translation>另一个文件会被解压到同一位置。</translation>
    </message>
    <message>
      <source>Another instance is also invocation {call} of layer {layer}.</source>
      <translation>另一个实例也是第 {layer} 层的第 {call} 次调用。</translation>
    </message>
    <message>
      <source>Another node is already called {name}.</source>
      <translation>已有名为 {name} 的节点。</translation>
    </message>
    <message>
      <source>Another node is also called {name}, and files refer to nodes by name. Rename one.</source>
      <translation>另一个节点也叫 {name}，而文件按名称引用节点。请重命名其中一个。</translation>
    </message>
    <message>
      <source>Another program has changed {name} since you opened or saved it.</source>
      <translation>自上次打开或保存后，{name} 已被其他程序修改。</translation>
    </message>
    <message>
      <source>Another step is shown now, so nothing was changed.</source>
      <translation>当前显示的已是另一个 Step，因此未作修改。</translation>
    </message>
    <message>
      <source>Another symbol is already called {name}.</source>
      <translation>已有名为 {name} 的符号。</translation>
    </message>
    <message>
      <source>Answer</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Answer trial {number}</source>
      <translation>回答第 {number} 次试验</translation>
    </message>
    <message>
      <source>Any SoC</source>
      <translation>任意 SoC</translation>
    </message>
    <message>
      <source>Applied</source>
      <translation>生效</translation>
    </message>
    <message>
      <source>Apply anyway</source>
      <translation>仍然应用</translation>
    </message>
    <message>
      <source>Apply the fix</source>
      <translation>应用修复</translation>
    </message>
    <message>
      <source>Apply the formula now</source>
      <translation>立即应用公式</translation>
    </message>
    <message>
      <source>Apply the text</source>
      <translation>应用文本</translation>
    </message>
    <message>
      <source>Applying this drops {things}.</source>
      <translation>应用后将丢失：{things}。</translation>
    </message>
    <message>
      <source>Arguments</source>
      <translation>实参</translation>
    </message>
    <message>
      <source>Arithmetic</source>
      <translation>算术</translation>
    </message>
    <message>
      <source>Arrays (*.npz *.npy *.bin)</source>
      <translation>数组 (*.npz *.npy *.bin)</translation>
    </message>
    <message>
      <source>Arrays are read from .npz, .npy and raw .bin files, and from folders of them.</source>
      <translation>数组可从 .npz、.npy 和原始 .bin 文件及其所在的文件夹读取。</translation>
    </message>
    <message>
      <source>As a case folder for ascir_tool…</source>
      <translation>保存为 ascir_tool 用例文件夹…</translation>
    </message>
    <message>
      <source>As a folder of .bin files…</source>
      <translation>保存为 .bin 文件夹…</translation>
    </message>
    <message>
      <source>As an .npz file…</source>
      <translation>保存为 .npz 文件…</translation>
    </message>
    <message>
      <source>As drafted: {verdict}. It moves {bytes} bytes. Apart, its kernels moved {apart} in {time} each time.</source>
      <translation>起草时：{verdict}。搬运 {bytes} 字节。未融合时，这些 Kernel 每次搬运 {apart} 字节，耗时 {time}。</translation>
    </message>
    <message>
      <source>As given below</source>
      <translation>按下方指定</translation>
    </message>
    <message>
      <source>As in C++, such as {example}</source>
      <translation>按 C++ 写法，例如 {example}</translation>
    </message>
    <message>
      <source>As it was opened</source>
      <translation>打开时的状态</translation>
    </message>
    <message>
      <source>Asc Studio document</source>
      <translation>Asc Studio 文档</translation>
    </message>
    <message>
      <source>Asc Studio edits, checks and runs Asc graphs, pass switches and profiles. It works offline.</source>
      <translation>Asc Studio 用于编辑、检查和运行 Asc 图，以及处理 Pass 开关和性能数据，可离线使用。</translation>
    </message>
    <message>
      <source>AscGraphDef binary</source>
      <translation>AscGraphDef 二进制</translation>
    </message>
    <message>
      <source>AscGraphDef has no place for the kept field {name}.</source>
      <translation>AscGraphDef 无法容纳保留的字段 {name}。</translation>
    </message>
    <message>
      <source>AscGraphDef text</source>
      <translation>AscGraphDef 文本</translation>
    </message>
    <message>
      <source>Assign the selected kernels here</source>
      <translation>将所选 Kernel 分配到此处</translation>
    </message>
    <message>
      <source>Assign to</source>
      <translation>分配给</translation>
    </message>
    <message>
      <source>Assign to a new part</source>
      <translation>分配给新模块</translation>
    </message>
    <message>
      <source>Assign to {name}</source>
      <translation>分配给 {name}</translation>
    </message>
    <message>
      <source>Assigning one op's y.dtype to another's does not copy it, so {name} keeps its dtype.</source>
      <translation>把一个算子的 y.dtype 赋给另一个算子不会复制 dtype，因此 {name} 的 dtype 不变。</translation>
    </message>
    <message>
      <source>At stake: {time}</source>
      <translation>涉及时间：{time}</translation>
    </message>
    <message>
      <source>At these sizes it gets {given} where it needs {wanted}.</source>
      <translation>在当前大小下，它需要 {wanted}，得到的却是 {given}。</translation>
    </message>
    <message>
      <source>At these sizes it has nothing to reduce.</source>
      <translation>在当前大小下，它没有可归约的元素。</translation>
    </message>
    <message>
      <source>At these sizes its repeats are {repeats}.</source>
      <translation>在当前大小下，其重复数为 {repeats}。</translation>
    </message>
    <message>
      <source>At these sizes {size} is {value}, not a whole number.</source>
      <translation>在当前大小下，{size} 为 {value}，不是整数。</translation>
    </message>
    <message>
      <source>At {level} under {front_end}, {running} of {total} passes run.</source>
      <translation>在 {front_end}、{level} 下，{total} 个 Pass 中有 {running} 个运行。</translation>
    </message>
    <message>
      <source>Autofuse</source>
      <translation>自动融合</translation>
    </message>
    <message>
      <source>Autofuse variables</source>
      <translation>自动融合环境变量</translation>
    </message>
    <message>
      <source>Automatic use of several streams: cv, LoadBalance:N or MainStream:N, with N from 1 to 64.</source>
      <translation>自动多流并行：cv、LoadBalance:N 或 MainStream:N，N 为 1 到 64。</translation>
    </message>
    <message>
      <source>Axes</source>
      <translation>轴</translation>
    </message>
    <message>
      <source>Axes and symbols</source>
      <translation>轴与符号</translation>
    </message>
    <message>
      <source>Axis</source>
      <translation>轴</translation>
    </message>
    <message>
      <source>Axis {axis} has id {id}, but it must have its position, {position}. Renumber the axes in the file.</source>
      <translation>轴 {axis} 的 id 为 {id}，但 id 必须等于其位置 {position}。请在文件中重新为轴编号。</translation>
    </message>
    <message>
      <source>Axis {name}: {reason}</source>
      <translation>轴 {name}：{reason}</translation>
    </message>
    <message>
      <source>Bad</source>
      <translation>异常</translation>
    </message>
    <message>
      <source>Before</source>
      <translation>之前</translation>
    </message>
    <message>
      <source>Before: {value}</source>
      <translation>之前：{value}</translation>
    </message>
    <message>
      <source>Beside a Gather the compiler follows only two loops, and these do not merge into two.</source>
      <translation>有 Gather 时，编译器只按两个循环轴计算地址，而这些循环轴无法合并为两个。</translation>
    </message>
    <message>
      <source>Beside a Gather the compiler needs two loops that are not reduced, joined or transposed.</source>
      <translation>有 Gather 时，编译器需要两个未被归约、拼接或转置的循环轴。</translation>
    </message>
    <message>
      <source>Beside a reduction over all axes, a buffer inside the kernel must lie on the graph's loops.</source>
      <translation>对所有轴归约时，Kernel 内部的缓冲区必须位于图的循环轴上。</translation>
    </message>
    <message>
      <source>Beside a reduction over all axes, the compiler forgets the order that a Transpose gives.</source>
      <translation>有全轴归约时，编译器会丢失 Transpose 给出的轴顺序。</translation>
    </message>
    <message>
      <source>Bisect</source>
      <translation>二分查找</translation>
    </message>
    <message>
      <source>Blocks</source>
      <translation>Block 数</translation>
    </message>
    <message>
      <source>Blocks are nested more than {most} deep.</source>
      <translation>块的嵌套超过 {most} 层。</translation>
    </message>
    <message>
      <source>Both this node and one below it list kernels {indices}.</source>
      <translation>此节点及其下级节点都列出了 Kernel {indices}。</translation>
    </message>
    <message>
      <source>Bound by</source>
      <translation>瓶颈</translation>
    </message>
    <message>
      <source>Breakdown</source>
      <translation>拆解</translation>
    </message>
    <message>
      <source>Broadcast it first.</source>
      <translation>请先对它做 Broadcast。</translation>
    </message>
    <message>
      <source>Broadcast the parts first, or give the Concat a graph of its own.</source>
      <translation>请先广播各部分，或将 Concat 单独放入一张图。</translation>
    </message>
    <message>
      <source>Buffers</source>
      <translation>缓冲区</translation>
    </message>
    <message>
      <source>Build() is never called. The graph is shown as if it were.</source>
      <translation>没有调用 Build()。图按已调用的情况显示。</translation>
    </message>
    <message>
      <source>But a fusion switch file cannot turn engine passes off. If the command reads only that file, {count} candidates were not tested: make it use ASCSTUDIO_SWITCH.</source>
      <translation>但融合开关文件无法关闭引擎 Pass。如果命令只读取该文件，则有 {count} 个候选未经测试：请让它使用 ASCSTUDIO_SWITCH。</translation>
    </message>
    <message>
      <source>By its name this part computes, yet it has no kernels.</source>
      <translation>从名称看此模块应有计算，但它没有 Kernel。</translation>
    </message>
    <message>
      <source>By kernel type</source>
      <translation>按 Kernel 类型</translation>
    </message>
    <message>
      <source>By part</source>
      <translation>按模块</translation>
    </message>
    <message>
      <source>By shape</source>
      <translation>按形状</translation>
    </message>
    <message>
      <source>Bytes read</source>
      <translation>读取字节数</translation>
    </message>
    <message>
      <source>Bytes read, tile by tile</source>
      <translation>逐块读取的字节数</translation>
    </message>
    <message>
      <source>Bytes that fusion saves</source>
      <translation>融合节省的字节数</translation>
    </message>
    <message>
      <source>Bytes written</source>
      <translation>写入字节数</translation>
    </message>
    <message>
      <source>C reads a number that starts with 0 as octal, and {text} is not octal.</source>
      <translation>C 语言把以 0 开头的数字当作八进制，而 {text} 不是有效的八进制数。</translation>
    </message>
    <message>
      <source>C++ API</source>
      <translation>C++ API</translation>
    </message>
    <message>
      <source>C++ builder chain</source>
      <translation>C++ Builder 调用链</translation>
    </message>
    <message>
      <source>C++ statements</source>
      <translation>C++ 语句</translation>
    </message>
    <message>
      <source>CSV table (*.csv)</source>
      <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
      <source>CSV table…</source>
      <translation>CSV 表格…</translation>
    </message>
    <message>
      <source>Call a function</source>
      <translation>调用函数</translation>
    </message>
    <message>
      <source>Call a function…</source>
      <translation>调用函数…</translation>
    </message>
    <message>
      <source>Calls are nested deeper than the limit of {limit}.</source>
      <translation>调用嵌套超过 {limit} 层的上限。</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Cancelled.</source>
      <translation>已取消。</translation>
    </message>
    <message>
      <source>Cancels entries of autofuse_enable_pass.</source>
      <translation>取消 autofuse_enable_pass 中的条目。</translation>
    </message>
    <message>
      <source>Candidate</source>
      <translation>候选</translation>
    </message>
    <message>
      <source>Candidate {n}. One candidate of each group is chosen.</source>
      <translation>候选 {n}。每组只选用一个候选。</translation>
    </message>
    <message>
      <source>Candidates</source>
      <translation>候选</translation>
    </message>
    <message>
      <source>Cannot tell whether it compiles</source>
      <translation>无法判断能否编译</translation>
    </message>
    <message>
      <source>Canvas</source>
      <translation>画布</translation>
    </message>
    <message>
      <source>Captures (*.csv *.db *.zip *.gz *.tgz *.tar raw_ops*.json)</source>
      <translation>采集数据 (*.csv *.db *.zip *.gz *.tgz *.tar raw_ops*.json)</translation>
    </message>
    <message>
      <source>Cast to {dtype}</source>
      <translation>转换为 {dtype}</translation>
    </message>
    <message>
      <source>Casts</source>
      <translation>类型转换</translation>
    </message>
    <message>
      <source>Casts go after the Loads and before the Stores. Reductions stay in float32.</source>
      <translation>Cast 放在 Load 之后、Store 之前。归约保持 float32。</translation>
    </message>
    <message>
      <source>Chain</source>
      <translation>链</translation>
    </message>
    <message>
      <source>Chains</source>
      <translation>融合链</translation>
    </message>
    <message>
      <source>Chains worth fusing</source>
      <translation>值得融合的链</translation>
    </message>
    <message>
      <source>Change</source>
      <translation>变化</translation>
    </message>
    <message>
      <source>Change by kernel type</source>
      <translation>各 Kernel 类型的变化</translation>
    </message>
    <message>
      <source>Change by part</source>
      <translation>各模块的变化</translation>
    </message>
    <message>
      <source>Change the Data and all its Loads</source>
      <translation>更改 Data 及其所有 Load</translation>
    </message>
    <message>
      <source>Change the front end</source>
      <translation>更改前端</translation>
    </message>
    <message>
      <source>Change the loops</source>
      <translation>更改循环轴</translation>
    </message>
    <message>
      <source>Change the number of inputs</source>
      <translation>更改输入个数</translation>
    </message>
    <message>
      <source>Change to {text}</source>
      <translation>改为 {text}</translation>
    </message>
    <message>
      <source>Change {field} of {count} nodes</source>
      <translation>修改 {count} 个节点的{field}</translation>
    </message>
    <message>
      <source>Change {field} of {name}</source>
      <translation>更改 {name} 的 {field}</translation>
    </message>
    <message>
      <source>Changed this model</source>
      <translation>在此模型上生效</translation>
    </message>
    <message>
      <source>Check against an earlier config</source>
      <translation>对照之前的配置检查</translation>
    </message>
    <message>
      <source>Check against an earlier config…</source>
      <translation>对照之前的配置检查…</translation>
    </message>
    <message>
      <source>Choose File, then “Compare with a file”.</source>
      <translation>请选择“文件”，再选“与文件比较”。</translation>
    </message>
    <message>
      <source>Choose a call</source>
      <translation>选择调用</translation>
    </message>
    <message>
      <source>Choose a call…</source>
      <translation>选择一次调用…</translation>
    </message>
    <message>
      <source>Choose a device</source>
      <translation>选择设备</translation>
    </message>
    <message>
      <source>Choose a loop axis, or open a scheduled stage of a dump, to see what UB holds.</source>
      <translation>选择一个循环轴，或打开 Dump 中已调度的阶段，即可查看 UB 的内容。</translation>
    </message>
    <message>
      <source>Choose a row</source>
      <translation>选择一行</translation>
    </message>
    <message>
      <source>Choose a step</source>
      <translation>选择 Step</translation>
    </message>
    <message>
      <source>Choose an earlier capture to see what got slower, and why.</source>
      <translation>选择之前的采集数据，查看哪里变慢以及原因。</translation>
    </message>
    <message>
      <source>Choose both to fit the window</source>
      <translation>按窗口自动选择这两项</translation>
    </message>
    <message>
      <source>Choose the SoC</source>
      <translation>选择 SoC</translation>
    </message>
    <message>
      <source>Choose the device's outputs</source>
      <translation>选择设备的输出</translation>
    </message>
    <message>
      <source>Choose the inputs</source>
      <translation>选择输入</translation>
    </message>
    <message>
      <source>Choose the loop axis</source>
      <translation>选择循环轴</translation>
    </message>
    <message>
      <source>Choose the release</source>
      <translation>选择版本</translation>
    </message>
    <message>
      <source>Choose the vectorised axes</source>
      <translation>选择向量化轴</translation>
    </message>
    <message>
      <source>Choose tilings by measuring them.</source>
      <translation>通过实测选择 Tiling。</translation>
    </message>
    <message>
      <source>Choose two or more loops to merge.</source>
      <translation>请选择两个或更多循环进行合并。</translation>
    </message>
    <message>
      <source>Click to open it.</source>
      <translation>单击打开。</translation>
    </message>
    <message>
      <source>Click to sort. Right-click to sort by a column that is not shown.</source>
      <translation>单击可排序。右键单击可按未显示的列排序。</translation>
    </message>
    <message>
      <source>Click to split, merge or move this loop.</source>
      <translation>单击可切分、合并或移动此循环。</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Close anyway</source>
      <translation>仍然关闭</translation>
    </message>
    <message>
      <source>Close the profile</source>
      <translation>关闭性能数据</translation>
    </message>
    <message>
      <source>Close the tab</source>
      <translation>关闭标签页</translation>
    </message>
    <message>
      <source>Close the window</source>
      <translation>关闭窗口</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Code builds an unscheduled graph: tiling, and how axes were split or merged, are lost.</source>
      <translation>代码构建的是未调度的图：Tiling 以及轴的切分、合并信息会丢失。</translation>
    </message>
    <message>
      <source>Code cannot set its {names}, so that is lost.</source>
      <translation>代码无法设置其 {names}，该信息会丢失。</translation>
    </message>
    <message>
      <source>Code cannot set these fields, so they are lost: {fields}.</source>
      <translation>代码无法设置以下字段，它们会丢失：{fields}。</translation>
    </message>
    <message>
      <source>Collapse a frame</source>
      <translation>折叠分组框</translation>
    </message>
    <message>
      <source>Collapse or expand the frame</source>
      <translation>折叠或展开分组框</translation>
    </message>
    <message>
      <source>Collective</source>
      <translation>集合通信</translation>
    </message>
    <message>
      <source>Collectives that wait</source>
      <translation>存在等待的集合通信</translation>
    </message>
    <message>
      <source>Column {column}: {cause}</source>
      <translation>第 {column} 列：{cause}</translation>
    </message>
    <message>
      <source>Comm. exposed</source>
      <translation>未掩盖通信</translation>
    </message>
    <message>
      <source>Comm. overlapped</source>
      <translation>已掩盖通信</translation>
    </message>
    <message>
      <source>Command palette…</source>
      <translation>命令面板…</translation>
    </message>
    <message>
      <source>Comment</source>
      <translation>注释</translation>
    </message>
    <message>
      <source>Communication</source>
      <translation>通信</translation>
    </message>
    <message>
      <source>Communication that no computing hides changed by {time}.</source>
      <translation>未被计算掩盖的通信变化了 {time}。</translation>
    </message>
    <message>
      <source>Communication that no computing hides takes {time} ({share}).</source>
      <translation>未被计算掩盖的通信耗时 {time}（{share}）。</translation>
    </message>
    <message>
      <source>Compact cards</source>
      <translation>紧凑卡片</translation>
    </message>
    <message>
      <source>Compare</source>
      <translation>比较</translation>
    </message>
    <message>
      <source>Compare and select</source>
      <translation>比较与选择</translation>
    </message>
    <message>
      <source>Compare each stage with the one before</source>
      <translation>将每个阶段与前一阶段比较</translation>
    </message>
    <message>
      <source>Compare other stages with this one</source>
      <translation>将其他阶段与此阶段比较</translation>
    </message>
    <message>
      <source>Compare the outputs with those of a device</source>
      <translation>将输出与设备的输出比较</translation>
    </message>
    <message>
      <source>Compare with a device's outputs…</source>
      <translation>与设备的输出比较…</translation>
    </message>
    <message>
      <source>Compare with a file</source>
      <translation>与文件比较</translation>
    </message>
    <message>
      <source>Compare with a file…</source>
      <translation>与文件比较…</translation>
    </message>
    <message>
      <source>Compare with an earlier capture</source>
      <translation>与之前的采集数据比较</translation>
    </message>
    <message>
      <source>Compare with an earlier capture…</source>
      <translation>与之前的采集数据比较…</translation>
    </message>
    <message>
      <source>Compare with an earlier folder…</source>
      <translation>与之前的文件夹比较…</translation>
    </message>
    <message>
      <source>Compare with file</source>
      <translation>与文件比较</translation>
    </message>
    <message>
      <source>Compare with file…</source>
      <translation>与文件比较…</translation>
    </message>
    <message>
      <source>Compare with the clipboard</source>
      <translation>与剪贴板比较</translation>
    </message>
    <message>
      <source>Comparing</source>
      <translation>正在比较</translation>
    </message>
    <message>
      <source>Comparison of two captures</source>
      <translation>两份采集数据的比较</translation>
    </message>
    <message>
      <source>Compile</source>
      <translation>编译</translation>
    </message>
    <message>
      <source>Compiled for {device} in {seconds:.1f} s.</source>
      <translation>已为 {device} 编译完成，用时 {seconds:.1f} 秒。</translation>
    </message>
    <message>
      <source>Compiles on {soc}</source>
      <translation>可在 {soc} 上编译</translation>
    </message>
    <message>
      <source>Compiles only on {soc}</source>
      <translation>仅可在 {soc} 上编译</translation>
    </message>
    <message>
      <source>Compiling needs a Python that can import autofuse.pyautofuse. It comes with the CANN toolkit, 9.1 or later (run its set_env.sh first), or can be built from the graph-autofusion repository. Give the command that starts that Python, such as: docker exec -i box python3</source>
      <translation>编译需要能导入 autofuse.pyautofuse 的 Python。它随 CANN Toolkit 9.1 或更高版本提供（请先运行其 set_env.sh），也可从 graph-autofusion 仓库构建。请填写启动该 Python 的命令，例如：docker exec -i box python3</translation>
    </message>
    <message>
      <source>Compiling…</source>
      <translation>正在编译…</translation>
    </message>
    <message>
      <source>Compute</source>
      <translation>计算</translation>
    </message>
    <message>
      <source>Compute in</source>
      <translation>计算精度</translation>
    </message>
    <message>
      <source>Conclusions</source>
      <translation>结论</translation>
    </message>
    <message>
      <source>Config</source>
      <translation>配置</translation>
    </message>
    <message>
      <source>Config for perf-breakdown…</source>
      <translation>perf-breakdown 配置…</translation>
    </message>
    <message>
      <source>Configs (*.json)</source>
      <translation>配置 (*.json)</translation>
    </message>
    <message>
      <source>Connect {name}</source>
      <translation>连接 {name}</translation>
    </message>
    <message>
      <source>Constant folding. Five passes follow it.</source>
      <translation>常量折叠。有五个 Pass 跟随此选项。</translation>
    </message>
    <message>
      <source>Continue the command</source>
      <translation>补上续行</translation>
    </message>
    <message>
      <source>Control edges are not written.</source>
      <translation>控制边不会写出。</translation>
    </message>
    <message>
      <source>Copied {count} lines.</source>
      <translation>已复制 {count} 行。</translation>
    </message>
    <message>
      <source>Copied, with the errors that are not yet fixed.</source>
      <translation>已复制，其中包含尚未修复的错误。</translation>
    </message>
    <message>
      <source>Copied.</source>
      <translation>已复制。</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Copy name</source>
      <translation>复制名称</translation>
    </message>
    <message>
      <source>Copy the code</source>
      <translation>复制代码</translation>
    </message>
    <message>
      <source>Copy the formula</source>
      <translation>复制公式</translation>
    </message>
    <message>
      <source>Copy the selected rows of a table</source>
      <translation>复制表格中选中的行</translation>
    </message>
    <message>
      <source>Core</source>
      <translation>核类型</translation>
    </message>
    <message>
      <source>Cores</source>
      <translation>核数</translation>
    </message>
    <message>
      <source>Cores: {used} of {cores}.</source>
      <translation>核数：{used} / {cores}。</translation>
    </message>
    <message>
      <source>Cost</source>
      <translation>开销</translation>
    </message>
    <message>
      <source>Count</source>
      <translation>统计项</translation>
    </message>
    <message>
      <source>Count it from the front.</source>
      <translation>请从前往后数。</translation>
    </message>
    <message>
      <source>Count the axis from the front</source>
      <translation>改为从前往后数的轴</translation>
    </message>
    <message>
      <source>Counting</source>
      <translation>递增</translation>
    </message>
    <message>
      <source>Counting gives each element its own address, which shows a wrong stride.</source>
      <translation>“递增”以各元素自身的地址为值，便于发现错误的步长。</translation>
    </message>
    <message>
      <source>Counting…</source>
      <translation>正在统计…</translation>
    </message>
    <message>
      <source>Covered</source>
      <translation>覆盖率</translation>
    </message>
    <message>
      <source>Covered by count</source>
      <translation>数量覆盖率</translation>
    </message>
    <message>
      <source>Covered by time</source>
      <translation>耗时覆盖率</translation>
    </message>
    <message>
      <source>Culprits so far: {names}.</source>
      <translation>目前找到的问题 Pass：{names}。</translation>
    </message>
    <message>
      <source>Custom op {name}</source>
      <translation>自定义算子 {name}</translation>
    </message>
    <message>
      <source>Custom ops</source>
      <translation>自定义算子</translation>
    </message>
    <message>
      <source>Cut</source>
      <translation>剪切</translation>
    </message>
    <message>
      <source>Cut it into a fused kernel</source>
      <translation>切分为融合 Kernel</translation>
    </message>
    <message>
      <source>Cut the input wires</source>
      <translation>断开输入连线</translation>
    </message>
    <message>
      <source>Cut wires</source>
      <translation>断开连线</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Data + Load</source>
      <translation>Data + Load</translation>
    </message>
    <message>
      <source>Data types</source>
      <translation>数据类型</translation>
    </message>
    <message>
      <source>Data types that the capture does not give are taken as float32.</source>
      <translation>采集数据未给出的数据类型按 float32 处理。</translation>
    </message>
    <message>
      <source>Dead code elimination. Three passes follow it.</source>
      <translation>死代码消除。有三个 Pass 跟随此选项。</translation>
    </message>
    <message>
      <source>Default</source>
      <translation>默认</translation>
    </message>
    <message>
      <source>Defined in</source>
      <translation>定义位置</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete and reconnect</source>
      <translation>删除并重连</translation>
    </message>
    <message>
      <source>Delete custom op {name}</source>
      <translation>删除自定义算子 {name}</translation>
    </message>
    <message>
      <source>Delete it</source>
      <translation>删除它</translation>
    </message>
    <message>
      <source>Delete it, give it the last index, or wire it to an unused Data of an inner graph.</source>
      <translation>请删除它、给它最后一个索引，或将它连到某个子图中未使用的 Data。</translation>
    </message>
    <message>
      <source>Delete it, or move it into a graph whose results are Outputs of the kernel.</source>
      <translation>请删除它，或将它移到结果都是 Kernel 的 Output 的图中。</translation>
    </message>
    <message>
      <source>Delete it.</source>
      <translation>请删除它。</translation>
    </message>
    <message>
      <source>Delete that axis.</source>
      <translation>请删除该轴。</translation>
    </message>
    <message>
      <source>Delete the Workspace</source>
      <translation>删除 Workspace</translation>
    </message>
    <message>
      <source>Delete the Workspace with its Store and Load, or use two graphs.</source>
      <translation>请删除 Workspace 及其 Store 和 Load，或改用两张图。</translation>
    </message>
    <message>
      <source>Delete the axes of size 1</source>
      <translation>删除大小为 1 的轴</translation>
    </message>
    <message>
      <source>Delete the axis of size 1, or put one first.</source>
      <translation>请删除大小为 1 的轴，或把这样的轴放在最前。</translation>
    </message>
    <message>
      <source>Delete the reductions of one element</source>
      <translation>删除只有一个元素的归约</translation>
    </message>
    <message>
      <source>Detect layers</source>
      <translation>识别层</translation>
    </message>
    <message>
      <source>Detected breakdown</source>
      <translation>自动识别的拆解</translation>
    </message>
    <message>
      <source>Device</source>
      <translation>设备</translation>
    </message>
    <message>
      <source>Device {id}</source>
      <translation>设备 {id}</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>丢弃</translation>
    </message>
    <message>
      <source>Disconnect {name}</source>
      <translation>断开 {name}</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>忽略</translation>
    </message>
    <message>
      <source>Do not sort</source>
      <translation>不排序</translation>
    </message>
    <message>
      <source>Does not compile</source>
      <translation>无法编译</translation>
    </message>
    <message>
      <source>Does not compile on {soc}</source>
      <translation>无法在 {soc} 上编译</translation>
    </message>
    <message>
      <source>Don't save</source>
      <translation>不保存</translation>
    </message>
    <message>
      <source>Double-click a node to enter the graph that it wraps.</source>
      <translation>双击节点可进入其包含的子图。</translation>
    </message>
    <message>
      <source>Double-click to open</source>
      <translation>双击打开</translation>
    </message>
    <message>
      <source>Draft as a graph</source>
      <translation>起草为图</translation>
    </message>
    <message>
      <source>Draft shapes</source>
      <translation>生成形状草稿</translation>
    </message>
    <message>
      <source>Draft the best chain as a graph</source>
      <translation>将收益最大的链起草为图</translation>
    </message>
    <message>
      <source>Drafted from a capture, which has no edges. Check each guessed wire against the model's code.</source>
      <translation>根据采集数据起草，而采集数据中没有边。请对照模型代码核对每条推测的连线。</translation>
    </message>
    <message>
      <source>Drag to pan, scroll to zoom, double-click to see it all. Shift-drag selects a stretch.</source>
      <translation>拖动平移，滚动缩放，双击查看全部。按住 Shift 拖动可选择一段。</translation>
    </message>
    <message>
      <source>Dtype</source>
      <translation>dtype</translation>
    </message>
    <message>
      <source>Dump folders</source>
      <translation>Dump 文件夹</translation>
    </message>
    <message>
      <source>Duplicate</source>
      <translation>创建副本</translation>
    </message>
    <message>
      <source>Duration</source>
      <translation>耗时</translation>
    </message>
    <message>
      <source>Each size must be a whole number, and not negative.</source>
      <translation>每个大小必须是整数，且不能为负。</translation>
    </message>
    <message>
      <source>Each tensor is a list of its dimensions, such as ["s0", "s1"].</source>
      <translation>每个张量都是其各维度的列表，例如 ["s0", "s1"]。</translation>
    </message>
    <message>
      <source>Each trial turns some passes off. You compile and test the model with it, and answer good or bad.</source>
      <translation>每次试验会关闭一些 Pass。请用它编译并测试模型，然后回答正常或异常。</translation>
    </message>
    <message>
      <source>Earlier capture…</source>
      <translation>之前的采集数据…</translation>
    </message>
    <message>
      <source>Edit a comment</source>
      <translation>编辑注释</translation>
    </message>
    <message>
      <source>Edit a part</source>
      <translation>编辑模块</translation>
    </message>
    <message>
      <source>Edit the formula</source>
      <translation>编辑公式</translation>
    </message>
    <message>
      <source>Edit the fusion switch file</source>
      <translation>编辑融合开关文件</translation>
    </message>
    <message>
      <source>Edit the switch string</source>
      <translation>编辑开关字符串</translation>
    </message>
    <message>
      <source>Edit {name}</source>
      <translation>编辑 {name}</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>编辑…</translation>
    </message>
    <message>
      <source>Element {position} is {value}.</source>
      <translation>元素 {position} 为 {value}。</translation>
    </message>
    <message>
      <source>Element {position} of its indices is {index}, but the table takes {lowest} to {highest}.</source>
      <translation>其索引的元素 {position} 为 {index}，但源张量的有效范围是 {lowest} 到 {highest}。</translation>
    </message>
    <message>
      <source>Element {position} of {name} is {value}, which {dtype} cannot hold.</source>
      <translation>{name} 的元素 {position} 为 {value}，{dtype} 无法表示。</translation>
    </message>
    <message>
      <source>Elements in a tile</source>
      <translation>每个分块的元素数</translation>
    </message>
    <message>
      <source>Empty</source>
      <translation>空</translation>
    </message>
    <message>
      <source>Empty: no pass is switched.</source>
      <translation>为空：不改动任何 Pass。</translation>
    </message>
    <message>
      <source>End the function with a return that lists its results, as in return a, b.</source>
      <translation>函数应以列出各结果的 return 结尾，例如 return a, b。</translation>
    </message>
    <message>
      <source>End the search</source>
      <translation>结束查找</translation>
    </message>
    <message>
      <source>Engine pass</source>
      <translation>引擎 Pass</translation>
    </message>
    <message>
      <source>Engine passes</source>
      <translation>引擎 Pass</translation>
    </message>
    <message>
      <source>Enter a name without a slash.</source>
      <translation>请输入不含斜杠的名称。</translation>
    </message>
    <message>
      <source>Enter a number or an expression, such as 4*s0.</source>
      <translation>请输入数字或表达式，例如 4*s0。</translation>
    </message>
    <message>
      <source>Enter a number, such as 0.5 or 1e-6.</source>
      <translation>请输入数字，例如 0.5 或 1e-6。</translation>
    </message>
    <message>
      <source>Enter a number, such as 1e-6, or an expression of axes, such as 1/z1.</source>
      <translation>请输入数字（如 1e-6）或轴的表达式（如 1/z1）。</translation>
    </message>
    <message>
      <source>Enter a whole number.</source>
      <translation>请输入整数。</translation>
    </message>
    <message>
      <source>Enter layer numbers and ranges, such as 0-2, 5.</source>
      <translation>请输入层号和范围，例如 0-2, 5。</translation>
    </message>
    <message>
      <source>Errors: {errors}   Warnings: {warnings}</source>
      <translation>错误：{errors}   警告：{warnings}</translation>
    </message>
    <message>
      <source>Every kernel has an owner.</source>
      <translation>所有 Kernel 均有归属。</translation>
    </message>
    <message>
      <source>Everything</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>Evidence</source>
      <translation>依据</translation>
    </message>
    <message>
      <source>ExceptionalPassOfO1Level in the fusion switch file keeps it on at every level.</source>
      <translation>融合开关文件中的 ExceptionalPassOfO1Level 使其在所有级别下保持开启。</translation>
    </message>
    <message>
      <source>Exclude kernels</source>
      <translation>排除 Kernel</translation>
    </message>
    <message>
      <source>Excluded kernels…</source>
      <translation>排除的 Kernel…</translation>
    </message>
    <message>
      <source>Exists on: {socs}</source>
      <translation>支持的 SoC：{socs}</translation>
    </message>
    <message>
      <source>Expand</source>
      <translation>广播轴</translation>
    </message>
    <message>
      <source>Expand a frame</source>
      <translation>展开分组框</translation>
    </message>
    <message>
      <source>Expected a field of protobuf text, but found {text}.</source>
      <translation>此处应为 protobuf 文本的字段，实际为 {text}。</translation>
    </message>
    <message>
      <source>Export</source>
      <translation>导出</translation>
    </message>
    <message>
      <source>Export a report</source>
      <translation>导出报告</translation>
    </message>
    <message>
      <source>Export for perf-breakdown</source>
      <translation>导出给 perf-breakdown</translation>
    </message>
    <message>
      <source>Export the rule</source>
      <translation>导出规则</translation>
    </message>
    <message>
      <source>Export without it</source>
      <translation>不含该文本导出</translation>
    </message>
    <message>
      <source>Exported {path}</source>
      <translation>已导出 {path}</translation>
    </message>
    <message>
      <source>Exporting {name}</source>
      <translation>正在导出 {name}</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Extra, outside the loops</source>
      <translation>额外的轴，不参与循环</translation>
    </message>
    <message>
      <source>Fields</source>
      <translation>输入框</translation>
    </message>
    <message>
      <source>File</source>
      <translation>文件</translation>
    </message>
    <message>
      <source>File text</source>
      <translation>文件文本</translation>
    </message>
    <message>
      <source>Files…</source>
      <translation>文件…</translation>
    </message>
    <message>
      <source>Filter by type, name or owner</source>
      <translation>按类型、名称或归属筛选</translation>
    </message>
    <message>
      <source>Find NaN</source>
      <translation>查找 NaN</translation>
    </message>
    <message>
      <source>Find a node…</source>
      <translation>查找节点…</translation>
    </message>
    <message>
      <source>Find the pass that breaks a model</source>
      <translation>查找导致模型出错的 Pass</translation>
    </message>
    <message>
      <source>Findings</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Findings {count}</source>
      <translation>问题 {count}</translation>
    </message>
    <message>
      <source>First test the model with all {total} candidates on. It should be bad.</source>
      <translation>先在 {total} 个候选全部开启时测试模型。结果应为异常。</translation>
    </message>
    <message>
      <source>Fit the graph</source>
      <translation>缩放至全图</translation>
    </message>
    <message>
      <source>Fit the selection</source>
      <translation>缩放至所选内容</translation>
    </message>
    <message>
      <source>Fix all</source>
      <translation>全部修复</translation>
    </message>
    <message>
      <source>Fix every mistake whose meaning is clear, as one undo step</source>
      <translation>修复所有含义明确的错误，可一步撤销</translation>
    </message>
    <message>
      <source>Fix the problem</source>
      <translation>修复问题</translation>
    </message>
    <message>
      <source>Fix the settings</source>
      <translation>修复设置</translation>
    </message>
    <message>
      <source>Fix {count} of them</source>
      <translation>修复其中 {count} 项</translation>
    </message>
    <message>
      <source>Fixes applied: {count}</source>
      <translation>已应用的修复：{count}</translation>
    </message>
    <message>
      <source>Fixing…</source>
      <translation>正在修复…</translation>
    </message>
    <message>
      <source>Flatten the Concats</source>
      <translation>合并各 Concat</translation>
    </message>
    <message>
      <source>Float or dock</source>
      <translation>浮动或停靠</translation>
    </message>
    <message>
      <source>Flow from left to right</source>
      <translation>从左到右排列</translation>
    </message>
    <message>
      <source>Fold the Transpose into strides</source>
      <translation>将 Transpose 并入步长</translation>
    </message>
    <message>
      <source>Folder…</source>
      <translation>文件夹…</translation>
    </message>
    <message>
      <source>Follow the Store</source>
      <translation>跟随 Store</translation>
    </message>
    <message>
      <source>Follow the buffer</source>
      <translation>跟随缓冲区</translation>
    </message>
    <message>
      <source>Follow the input</source>
      <translation>跟随输入</translation>
    </message>
    <message>
      <source>Follow the loops</source>
      <translation>跟随循环轴</translation>
    </message>
    <message>
      <source>Follow the size</source>
      <translation>随大小改变</translation>
    </message>
    <message>
      <source>Follow the system</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>For a reduction over all axes, the loops must be the graph's first axes, in their order.</source>
      <translation>全轴归约时，循环轴必须是图中最前面的几个轴，且顺序一致。</translation>
    </message>
    <message>
      <source>For longer rows, give each reduction a graph of its own.</source>
      <translation>如需更长的行，请将每个归约单独放入一张图。</translation>
    </message>
    <message>
      <source>For {time} of it the device waits for the host: launch fewer kernels, by graph mode or by fusing.</source>
      <translation>其中 {time} 是设备在等待 Host：可通过图模式或融合减少下发的 Kernel。</translation>
    </message>
    <message>
      <source>Foretold by rules, without the toolchain.</source>
      <translation>由规则预测，未使用工具链。</translation>
    </message>
    <message>
      <source>Forget the fusion result</source>
      <translation>清除融合结果</translation>
    </message>
    <message>
      <source>Forget the script</source>
      <translation>丢弃脚本</translation>
    </message>
    <message>
      <source>Forget this name</source>
      <translation>移除此名称</translation>
    </message>
    <message>
      <source>Formula</source>
      <translation>公式</translation>
    </message>
    <message>
      <source>Found</source>
      <translation>已找到</translation>
    </message>
    <message>
      <source>Found: {count}. Enter goes to one, Shift+Enter selects all.</source>
      <translation>找到 {count} 个。Enter 转到所选项，Shift+Enter 全选。</translation>
    </message>
    <message>
      <source>Frame</source>
      <translation>分组框</translation>
    </message>
    <message>
      <source>Frame around the selection</source>
      <translation>为所选内容添加分组框</translation>
    </message>
    <message>
      <source>From {source} to input {port} of {name}</source>
      <translation>从 {source} 到 {name} 的输入 {port}</translation>
    </message>
    <message>
      <source>Function</source>
      <translation>函数</translation>
    </message>
    <message>
      <source>Functions</source>
      <translation>函数</translation>
    </message>
    <message>
      <source>Further kinds of op to fuse, separated by commas.</source>
      <translation>额外参与融合的算子类别，以逗号分隔。</translation>
    </message>
    <message>
      <source>Fusing {chain} could save up to {saving}: its {count:,} kernels take {time}, and the device waits {idle} between them.</source>
      <translation>融合 {chain} 最多可节省 {saving}：其 {count:,} 个 Kernel 耗时 {time}，设备在它们之间等待 {idle}。</translation>
    </message>
    <message>
      <source>Fusion pass</source>
      <translation>融合 Pass</translation>
    </message>
    <message>
      <source>Fusion passes are on by default.</source>
      <translation>融合 Pass 默认开启。</translation>
    </message>
    <message>
      <source>Fusion switch file</source>
      <translation>融合开关文件</translation>
    </message>
    <message>
      <source>Give each reduction a graph of its own, or put a loop that neither reduces first.</source>
      <translation>请将每个归约单独放入一张图，或把两者都不归约的循环轴放在最前。</translation>
    </message>
    <message>
      <source>Give einsum one letter for each dim, and the result after -&gt;.</source>
      <translation>请在 einsum 中为每个维度写一个字母，并在 -&gt; 之后写出结果。</translation>
    </message>
    <message>
      <source>Give it one axis for each loop.</source>
      <translation>请让它的轴与循环轴一一对应。</translation>
    </message>
    <message>
      <source>Give the Concat a graph of its own.</source>
      <translation>请将 Concat 单独放入一张图。</translation>
    </message>
    <message>
      <source>Give the Gather a graph of its own.</source>
      <translation>请将 Gather 单独放入一张图。</translation>
    </message>
    <message>
      <source>Give the MatMul a kernel of its own.</source>
      <translation>请将 MatMul 单独放入一个 Kernel。</translation>
    </message>
    <message>
      <source>Give the last piece the rest</source>
      <translation>将剩余部分归入最后一段</translation>
    </message>
    <message>
      <source>Give the reduction a graph of its own.</source>
      <translation>请将该归约单独放入一张图。</translation>
    </message>
    <message>
      <source>Give them one dtype</source>
      <translation>统一数据类型</translation>
    </message>
    <message>
      <source>Give this op a graph of its own.</source>
      <translation>请将此算子单独放入一张图。</translation>
    </message>
    <message>
      <source>Give {dtype}</source>
      <translation>输出 {dtype}</translation>
    </message>
    <message>
      <source>Give {name} a dtype and a shape, as in {name}: "float16[b, 4096]".</source>
      <translation>请为 {name} 注明数据类型和形状，例如 {name}: "float16[b, 4096]"。</translation>
    </message>
    <message>
      <source>Go back to the old text</source>
      <translation>恢复原来的文本</translation>
    </message>
    <message>
      <source>Go back to the usual value</source>
      <translation>恢复默认值</translation>
    </message>
    <message>
      <source>Go back to {name}</source>
      <translation>返回 {name}</translation>
    </message>
    <message>
      <source>Go down</source>
      <translation>向下移动选择</translation>
    </message>
    <message>
      <source>Go left</source>
      <translation>转到左侧</translation>
    </message>
    <message>
      <source>Go right</source>
      <translation>转到右侧</translation>
    </message>
    <message>
      <source>Go to the first node in which a NaN or an Inf appears, then to the next</source>
      <translation>转到第一个出现 NaN 或 Inf 的节点，再次点击转到下一个</translation>
    </message>
    <message>
      <source>Go to the line in the source file</source>
      <translation>跳到源文件中的对应行</translation>
    </message>
    <message>
      <source>Go to the place</source>
      <translation>转到所在位置</translation>
    </message>
    <message>
      <source>Go up</source>
      <translation>向上移动选择</translation>
    </message>
    <message>
      <source>Golden data is written to an .npz file or to a folder.</source>
      <translation>标杆数据只能写入 .npz 文件或文件夹。</translation>
    </message>
    <message>
      <source>Good</source>
      <translation>正常</translation>
    </message>
    <message>
      <source>Graph</source>
      <translation>图</translation>
    </message>
    <message>
      <source>Graph canvas</source>
      <translation>图画布</translation>
    </message>
    <message>
      <source>Graph fusion</source>
      <translation>图融合</translation>
    </message>
    <message>
      <source>Graph {graph} refers to a node {name} that it does not hold.</source>
      <translation>图 {graph} 引用了其中不存在的节点 {name}。</translation>
    </message>
    <message>
      <source>Graphs</source>
      <translation>图列表</translation>
    </message>
    <message>
      <source>Graphs are shown as they are handed to code outside this file: {names}.</source>
      <translation>各图按交给本文件之外的代码时的状态显示：{names}。</translation>
    </message>
    <message>
      <source>Graphs may need it to compile or to give right results.</source>
      <translation>图可能需要它才能编译或得到正确结果。</translation>
    </message>
    <message>
      <source>Group</source>
      <translation>组</translation>
    </message>
    <message>
      <source>Group {number}</source>
      <translation>组 {number}</translation>
    </message>
    <message>
      <source>Group {n}. All groups of a result run.</source>
      <translation>第 {n} 组。一个结果的所有组都会运行。</translation>
    </message>
    <message>
      <source>HTML report (*.html)</source>
      <translation>HTML 报告 (*.html)</translation>
    </message>
    <message>
      <source>HTML report…</source>
      <translation>HTML 报告…</translation>
    </message>
    <message>
      <source>Helpers are read from {file}. Check that your build uses that file too.</source>
      <translation>辅助函数读取自 {file}。请确认你的构建也使用该文件。</translation>
    </message>
    <message>
      <source>Here</source>
      <translation>当前</translation>
    </message>
    <message>
      <source>Hide stages that changed nothing</source>
      <translation>隐藏没有变化的阶段</translation>
    </message>
    <message>
      <source>Highlight what feeds it</source>
      <translation>高亮其上游</translation>
    </message>
    <message>
      <source>Highlight what it feeds</source>
      <translation>高亮其下游</translation>
    </message>
    <message>
      <source>History</source>
      <translation>历史记录</translation>
    </message>
    <message>
      <source>Hold it and drag to cut wires</source>
      <translation>按住并拖动以切断连线</translation>
    </message>
    <message>
      <source>Hold it and drag to pan</source>
      <translation>按住并拖动以平移</translation>
    </message>
    <message>
      <source>How ArgMax numbers positions over several axes is not established.</source>
      <translation>ArgMax 在多个轴上如何为位置编号尚未确认。</translation>
    </message>
    <message>
      <source>How many candidates are measured; 0 means all.</source>
      <translation>实测的候选数量；0 表示全部。</translation>
    </message>
    <message>
      <source>How measured tuning searches.</source>
      <translation>实测调优的搜索方式。</translation>
    </message>
    <message>
      <source>Idle</source>
      <translation>空闲</translation>
    </message>
    <message>
      <source>Idle for the host</source>
      <translation>等待 Host 的空闲</translation>
    </message>
    <message>
      <source>Idle time</source>
      <translation>空闲时间</translation>
    </message>
    <message>
      <source>If {a} and {b} are the same size, write them alike in the annotations.</source>
      <translation>如果 {a} 和 {b} 是同一个大小，请在注解中写成一样。</translation>
    </message>
    <message>
      <source>Import a file…</source>
      <translation>导入文件…</translation>
    </message>
    <message>
      <source>Import a rule</source>
      <translation>导入规则</translation>
    </message>
    <message>
      <source>Import a rule…</source>
      <translation>导入规则…</translation>
    </message>
    <message>
      <source>Import an atc command, a switch string or JSON from the clipboard</source>
      <translation>从剪贴板导入 atc 命令、开关字符串或 JSON</translation>
    </message>
    <message>
      <source>Import options, a fusion switch file or a fusion result</source>
      <translation>导入选项、融合开关文件或融合结果</translation>
    </message>
    <message>
      <source>Import the fusion_result.json of a compilation to see which passes matched.</source>
      <translation>导入某次编译的 fusion_result.json，查看哪些 Pass 匹配成功。</translation>
    </message>
    <message>
      <source>Import {name}</source>
      <translation>导入 {name}</translation>
    </message>
    <message>
      <source>Import “{path}” first, so that fusion passes can be added to it.</source>
      <translation>请先导入“{path}”，才能向其中添加融合 Pass。</translation>
    </message>
    <message>
      <source>Imported a fusion result. Passes that matched: {count}.</source>
      <translation>已导入融合结果。匹配的 Pass：{count} 个。</translation>
    </message>
    <message>
      <source>Imported a fusion switch file.</source>
      <translation>已导入融合开关文件。</translation>
    </message>
    <message>
      <source>Imported a script with {count} calls, which have the same options.</source>
      <translation>已导入脚本，其中 {count} 次调用的选项相同。</translation>
    </message>
    <message>
      <source>Imported a switch string.</source>
      <translation>已导入开关字符串。</translation>
    </message>
    <message>
      <source>Imported an atc command.</source>
      <translation>已导入 atc 命令。</translation>
    </message>
    <message>
      <source>Imported an options map.</source>
      <translation>已导入选项表。</translation>
    </message>
    <message>
      <source>Imported the autofuse flags.</source>
      <translation>已导入自动融合参数。</translation>
    </message>
    <message>
      <source>Imported the options of a {front_end} script.</source>
      <translation>已导入 {front_end} 脚本中的选项。</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>In Python a Workspace joins its graph through its input, and this one has none.</source>
      <translation>在 Python 中，Workspace 通过输入加入所在的图，而此节点没有输入。</translation>
    </message>
    <message>
      <source>In a Transpose each axis takes its repeat along.</source>
      <translation>在 Transpose 中，重复数随各自的轴移动。</translation>
    </message>
    <message>
      <source>In compute_graph: {reason}</source>
      <translation>在 compute_graph 中：{reason}</translation>
    </message>
    <message>
      <source>In memory</source>
      <translation>内存排布</translation>
    </message>
    <message>
      <source>In the whole step.</source>
      <translation>范围：整个 Step。</translation>
    </message>
    <message>
      <source>In {graph}</source>
      <translation>在 {graph} 中</translation>
    </message>
    <message>
      <source>In {graph} and {count} more</source>
      <translation>在 {graph} 及另外 {count} 张图中</translation>
    </message>
    <message>
      <source>In {name}.</source>
      <translation>范围：{name}。</translation>
    </message>
    <message>
      <source>Index {index} is outside a dim of size {size}.</source>
      <translation>索引 {index} 超出了大小为 {size} 的维度。</translation>
    </message>
    <message>
      <source>Indices must be a tensor of whole numbers.</source>
      <translation>索引必须是整数张量。</translation>
    </message>
    <message>
      <source>Inference rules (*.json)</source>
      <translation>推导规则 (*.json)</translation>
    </message>
    <message>
      <source>Inner block of {parents}</source>
      <translation>{parents} 的 Block 内轴</translation>
    </message>
    <message>
      <source>Inner tile of {parents}</source>
      <translation>{parents} 的 Tile 内轴</translation>
    </message>
    <message>
      <source>Innermost</source>
      <translation>最内层</translation>
    </message>
    <message>
      <source>Input {index}</source>
      <translation>输入 {index}</translation>
    </message>
    <message>
      <source>Input {index} has rank {found}, but the rule expects rank {expected}.</source>
      <translation>输入 {index} 的维数为 {found}，但规则要求 {expected}。</translation>
    </message>
    <message>
      <source>Input {index} has the size {size}, taken here as the unknown {name}. The graph engine computes with {size} as a number.</source>
      <translation>输入 {index} 的大小为 {size}，此处视为未知量 {name}。图引擎会把 {size} 当作数字参与计算。</translation>
    </message>
    <message>
      <source>Input {index} has {found} at position {position}, where the rule expects {expected}.</source>
      <translation>输入 {index} 在位置 {position} 处为 {found}，但规则要求 {expected}。</translation>
    </message>
    <message>
      <source>Input {port} comes straight from memory. Put a Load before it.</source>
      <translation>输入 {port} 直接来自内存。请在它之前添加 Load。</translation>
    </message>
    <message>
      <source>Input {port} has repeat 1 on the last axis, and the compiler cannot broadcast that itself.</source>
      <translation>输入 {port} 在最后一个轴上的重复数为 1，编译器无法自行广播。</translation>
    </message>
    <message>
      <source>Input {port} has repeat {given} on {axis}, where the other has {wanted}. Make them equal.</source>
      <translation>输入 {port} 在 {axis} 上的重复数为 {given}，另一个输入为 {wanted}。请使两者相等。</translation>
    </message>
    <message>
      <source>Input {port} is unconnected and a later one is connected. The toolchain would move the later one into its place. Connect it.</source>
      <translation>输入 {port} 未连接，而其后的输入已连接。工具链会把后面的输入前移到此位置。请连接该输入。</translation>
    </message>
    <message>
      <source>Input {port} is {given} and the first is {first}. They may differ only along {axis}.</source>
      <translation>输入 {port} 为 {given}，而第一个输入为 {first}。两者只能在 {axis} 上不同。</translation>
    </message>
    <message>
      <source>Input {port} is {given}, but the op needs all of these inputs to be {wanted}. Cast it.</source>
      <translation>输入 {port} 为 {given}，但该算子要求这些输入均为 {wanted}。请用 Cast 转换。</translation>
    </message>
    <message>
      <source>Input {port} is {given}, but the result is {wanted}. Broadcast it along {axes}.</source>
      <translation>输入 {port} 为 {given}，但结果为 {wanted}。请沿 {axes} 广播该输入。</translation>
    </message>
    <message>
      <source>Input {port} lies on the axes {given}, the other on {wanted}. Bring them to the same axes and order.</source>
      <translation>输入 {port} 的轴为 {given}，另一个输入为 {wanted}。请使两者的轴及其顺序一致。</translation>
    </message>
    <message>
      <source>Input {port} of {name}. Drag from it to wire it.</source>
      <translation>{name} 的输入 {port}。从此处拖动即可连线。</translation>
    </message>
    <message>
      <source>Input {port} reads {name}, which is not in the file. It is left unconnected.</source>
      <translation>输入 {port} 读取的 {name} 不在文件中，该输入保持未连接。</translation>
    </message>
    <message>
      <source>Inputs</source>
      <translation>输入</translation>
    </message>
    <message>
      <source>Inputs and outputs</source>
      <translation>输入和输出</translation>
    </message>
    <message>
      <source>Insert a {op}</source>
      <translation>插入 {op}</translation>
    </message>
    <message>
      <source>Insert on the wire</source>
      <translation>在连线上插入</translation>
    </message>
    <message>
      <source>Insert {op}</source>
      <translation>插入 {op}</translation>
    </message>
    <message>
      <source>Inside</source>
      <translation>位于</translation>
    </message>
    <message>
      <source>Inspector</source>
      <translation>属性</translation>
    </message>
    <message>
      <source>Instances</source>
      <translation>实例数</translation>
    </message>
    <message>
      <source>Internal to the compiler, and not in its guide.</source>
      <translation>编译器内部使用，未列入其指南。</translation>
    </message>
    <message>
      <source>It compiles, but fails when it runs.</source>
      <translation>可以编译，但运行时会失败。</translation>
    </message>
    <message>
      <source>It compiles, but the values may be wrong for longer rows.</source>
      <translation>可以编译，但行更长时算出的值可能有误。</translation>
    </message>
    <message>
      <source>It depends on a node that has none.</source>
      <translation>它依赖的节点没有值。</translation>
    </message>
    <message>
      <source>It depends on {origin}, which cannot be worked out from this file.</source>
      <translation>它依赖 {origin}，而这无法从本文件得出。</translation>
    </message>
    <message>
      <source>It did not compile for {device}.</source>
      <translation>未能为 {device} 编译。</translation>
    </message>
    <message>
      <source>It differs from a run in float64 by at most {absolute}, which is {relative} of its largest magnitude.</source>
      <translation>与 float64 运行结果的最大差值为 {absolute}，是其最大绝对值的 {relative}。</translation>
    </message>
    <message>
      <source>It divides an integer by 0.</source>
      <translation>发生了整数除以 0。</translation>
    </message>
    <message>
      <source>It drops the reduced axis {axis}, which must stay, with repeat 1 and stride 0.</source>
      <translation>它丢弃了归约轴 {axis}。该轴必须保留，重复数为 1，步长为 0。</translation>
    </message>
    <message>
      <source>It expands no axis, so it does nothing. Choose the axes to expand, or remove it.</source>
      <translation>它没有扩展任何轴，因此不起作用。请选择要扩展的轴，或将它删除。</translation>
    </message>
    <message>
      <source>It expands {axis} from {given} to {wanted}, but only a repeat of 1 can be broadcast. Load or reduce that axis to 1 first.</source>
      <translation>它将 {axis} 从 {given} 扩展到 {wanted}，但只有重复数为 1 的轴才能广播。请先将该轴按 1 搬入或归约为 1。</translation>
    </message>
    <message>
      <source>It feeds itself, and code can only read what is already built. Cut one wire.</source>
      <translation>它连回了自身，而代码只能读取已构建的节点。请断开一条连线。</translation>
    </message>
    <message>
      <source>It feeds itself, through {names}. Cut one wire.</source>
      <translation>它经由 {names} 连回自身，形成环。请断开一条连线。</translation>
    </message>
    <message>
      <source>It follows from the inputs, and another choice is a pin. To convert, use a Cast.</source>
      <translation>它由输入推导而来，改选其他值即为固定。如需转换类型，请使用 Cast。</translation>
    </message>
    <message>
      <source>It follows {option}. {why}</source>
      <translation>它跟随 {option}。{why}</translation>
    </message>
    <message>
      <source>It has an error, so the counts may be wrong.</source>
      <translation>它有错误，因此统计结果可能不正确。</translation>
    </message>
    <message>
      <source>It has its default.</source>
      <translation>取默认值。</translation>
    </message>
    <message>
      <source>It has more than {most} axes.</source>
      <translation>它的轴超过 {most} 个。</translation>
    </message>
    <message>
      <source>It has no index. Give it one.</source>
      <translation>它没有索引，请指定一个。</translation>
    </message>
    <message>
      <source>It has no kernels.</source>
      <translation>它没有 Kernel。</translation>
    </message>
    <message>
      <source>It has no type.</source>
      <translation>它没有类型。</translation>
    </message>
    <message>
      <source>It has {count} bytes, but the manifest says {elements} elements of {dtype}.</source>
      <translation>它有 {count} 字节，但清单中记为 {elements} 个 {dtype} 元素。</translation>
    </message>
    <message>
      <source>It has {count} inputs, but the op takes {most}. Cut the extra wires.</source>
      <translation>它有 {count} 个输入，但该算子只接受 {most} 个。请删除多余的连线。</translation>
    </message>
    <message>
      <source>It has {given} inputs, but {graph} takes {wanted}.</source>
      <translation>它有 {given} 个输入，但 {graph} 需要 {wanted} 个。</translation>
    </message>
    <message>
      <source>It holds full-width or invisible characters.</source>
      <translation>其中含有全角或不可见字符。</translation>
    </message>
    <message>
      <source>It holds several arrays, so it cannot be given as {name}.</source>
      <translation>其中有多个数组，不能指定为 {name}。</translation>
    </message>
    <message>
      <source>It includes waiting for other ranks: compare the ranks before you tune the links.</source>
      <translation>其中包含等待其他 Rank 的时间：调优链路之前请先比较各 Rank。</translation>
    </message>
    <message>
      <source>It is bound by: {pipes}.</source>
      <translation>瓶颈：{pipes}。</translation>
    </message>
    <message>
      <source>It is fed without a Store, so nothing writes it to memory. Put a Store before it.</source>
      <translation>其输入未经过 Store，数据不会写入内存。请在它之前添加 Store。</translation>
    </message>
    <message>
      <source>It is kept in your settings, and never in a document.</source>
      <translation>它保存在你的设置中，绝不写入文档。</translation>
    </message>
    <message>
      <source>It is left to {origin} to fill, which is not in this file.</source>
      <translation>它要由 {origin} 填充，而该函数不在这个文件中。</translation>
    </message>
    <message>
      <source>It is not in the list of known passes.</source>
      <translation>它不在已知 Pass 列表中。</translation>
    </message>
    <message>
      <source>It is protected, and the switch string has forbidden_close_pass:{value}.</source>
      <translation>它受保护，且开关字符串含有 forbidden_close_pass:{value}。</translation>
    </message>
    <message>
      <source>It is protected, and {detail} appends forbidden_close_pass:{value}.</source>
      <translation>它受保护，且 {detail} 会追加 forbidden_close_pass:{value}。</translation>
    </message>
    <message>
      <source>It is protected.</source>
      <translation>它受保护。</translation>
    </message>
    <message>
      <source>It is the longest group of kernels. With pipe counters, the capture would tell why.</source>
      <translation>这是耗时最长的一组 Kernel。若采集了流水线计数器，就能看出原因。</translation>
    </message>
    <message>
      <source>It is {buffer}, which cannot hold the {stored} that is stored into it.</source>
      <translation>它的形状是 {buffer}，容纳不下写入的 {stored}。</translation>
    </message>
    <message>
      <source>It is {dtype}, but it is the same memory as {other}, which is {given}.</source>
      <translation>它是 {dtype}，但与它共用内存的 {other} 是 {given}。</translation>
    </message>
    <message>
      <source>It is {dtype}, but it shares index {index}, and so its memory, with {other}, which is {first}. Give them one dtype, or different indices.</source>
      <translation>它是 {dtype}，却与 {first} 类型的 {other} 共用索引 {index}，因而共用内存。请统一 dtype，或使用不同的索引。</translation>
    </message>
    <message>
      <source>It is {dtype}, but {buffer} holds {held}.</source>
      <translation>它是 {dtype}，但 {buffer} 中存放的是 {held}。</translation>
    </message>
    <message>
      <source>It lies more than {count} folders deep.</source>
      <translation>它所在的文件夹层级超过 {count} 层。</translation>
    </message>
    <message>
      <source>It loops over {loops}, but lies on {axes}. Its loops should hold all of these axes.</source>
      <translation>它的循环是 {loops}，但它位于 {axes} 上。它的循环应包含所有这些轴。</translation>
    </message>
    <message>
      <source>It moves only axes of size 1, which leaves the compiler nothing to tile.</source>
      <translation>它只移动了大小为 1 的轴，编译器因此没有可切分的轴。</translation>
    </message>
    <message>
      <source>It must pass its standard input on to Python.</source>
      <translation>它必须把标准输入传给 Python。</translation>
    </message>
    <message>
      <source>It needs {axes} whole and innermost, but the schedule cuts or moves them. Use the other axes.</source>
      <translation>它要求 {axes} 保持完整且位于最内层，但调度切分或移动了这些轴。请改用其他轴。</translation>
    </message>
    <message>
      <source>It needs {used} cores, but the device has {cores}.</source>
      <translation>它需要 {used} 个核，但设备只有 {cores} 个。</translation>
    </message>
    <message>
      <source>It raises an integer to a negative power.</source>
      <translation>对整数求了负数次幂。</translation>
    </message>
    <message>
      <source>It reaches {share} of the chip's peak.</source>
      <translation>达到芯片峰值的 {share}。</translation>
    </message>
    <message>
      <source>It reads a value that is already on chip, which has no addresses.</source>
      <translation>它读取的值已在片上，没有地址。</translation>
    </message>
    <message>
      <source>It reads a value that is already on chip. Wire it to a Data or a Workspace, or remove it.</source>
      <translation>它读取的值已在片上。请将它连接到 Data 或 Workspace，或将其移除。</translation>
    </message>
    <message>
      <source>It reads only {read} of the {written} that {other} writes. Check the sizes.</source>
      <translation>{other} 写入 {written}，它只读取其中的 {read}。请检查大小。</translation>
    </message>
    <message>
      <source>It reads output {port} of {name}, which has no such output.</source>
      <translation>它读取 {name} 的输出 {port}，但该输出不存在。</translation>
    </message>
    <message>
      <source>It reads output {port} of {name}, which has no such output. Wire it to another.</source>
      <translation>它读取 {name} 的输出 {port}，但该输出不存在。请改连到其他输出。</translation>
    </message>
    <message>
      <source>It reads output {port} of {name}, which has none such.</source>
      <translation>它读取 {name} 的输出 {port}，但该输出不存在。</translation>
    </message>
    <message>
      <source>It reads rows of {length}, but {other} has rows of {given} in the same memory. Make the sizes agree.</source>
      <translation>它按每行 {length} 个元素读取，但 {other} 在同一块内存中每行有 {given} 个。请使大小一致。</translation>
    </message>
    <message>
      <source>It reads up to element {high}, but its Data ends at {last}. Lower its offset, repeats or strides, or enlarge the Data.</source>
      <translation>它最远读到元素 {high}，但其 Data 止于 {last}。请减小偏移、重复数或步长，或增大 Data。</translation>
    </message>
    <message>
      <source>It reads {count} elements of {buffer} that no Store wrote, as 0.</source>
      <translation>它读取了 {buffer} 中 {count} 个未被 Store 写入的元素，按 0 处理。</translation>
    </message>
    <message>
      <source>It reads {read} along {axis}, but {other} writes {written}, with one element along that axis.</source>
      <translation>它沿 {axis} 读取 {read}，但 {other} 写入的是 {written}，在该轴上只有一个元素。</translation>
    </message>
    <message>
      <source>It reads {read} of an input that {other} reads as {usual}. Check the sizes.</source>
      <translation>它按 {read} 读取一个输入，而 {other} 按 {usual} 读取。请检查大小。</translation>
    </message>
    <message>
      <source>It reads {read} where {other} writes {written}, along other axes. Check the axes of both.</source>
      <translation>它读取 {read}，而 {other} 沿不同的轴写入 {written}。请检查两者的轴。</translation>
    </message>
    <message>
      <source>It reads {read}, but {other} writes only {written}. Make the sizes agree.</source>
      <translation>它读取 {read}，但 {other} 只写入 {written}。请使两者大小一致。</translation>
    </message>
    <message>
      <source>It reduces no axis. Choose the axes to reduce.</source>
      <translation>它没有归约任何轴。请选择归约轴。</translation>
    </message>
    <message>
      <source>It reduces only axes of size 1, and the compiler then leaves out the divisor.</source>
      <translation>它只归约大小为 1 的轴，编译器因此会漏写除数。</translation>
    </message>
    <message>
      <source>It reduces other axes than {name}, and the compiler cannot tile one graph for both.</source>
      <translation>它归约的轴与 {name} 不同，编译器无法在一张图中同时为两者切分 Tile。</translation>
    </message>
    <message>
      <source>It reduces the axis that {name} joins, and the compiler reduces each part alone.</source>
      <translation>它归约了 {name} 所拼接的轴，而编译器会对每个部分单独归约。</translation>
    </message>
    <message>
      <source>It repeats {name}, which casts the same value.</source>
      <translation>它与 {name} 重复，两者转换的是同一个值。</translation>
    </message>
    <message>
      <source>It rounds towards 0. If the compiler puts it in a vector function, it rounds to nearest.</source>
      <translation>它向 0 舍入。如果编译器把它放入向量函数，则会就近舍入。</translation>
    </message>
    <message>
      <source>It shifts by less than 0, or by the whole width or more.</source>
      <translation>移位量小于 0，或不小于位宽。</translation>
    </message>
    <message>
      <source>It starts {count} bytes into its buffer, which is no multiple of {alignment}.</source>
      <translation>其起始位置在缓冲区内偏移 {count} 字节，不是 {alignment} 的倍数。</translation>
    </message>
    <message>
      <source>It stores {stored} on {axis}, where its input has {given}. Make them equal.</source>
      <translation>它在 {axis} 上搬出 {stored}，而其输入为 {given}。请使两者相等。</translation>
    </message>
    <message>
      <source>It stores {stored}, but its input is {given}.</source>
      <translation>它搬出 {stored}，但其输入为 {given}。</translation>
    </message>
    <message>
      <source>It takes {wanted} inputs, not {given}.</source>
      <translation>它需要 {wanted} 个输入，而不是 {given} 个。</translation>
    </message>
    <message>
      <source>It tiles {axis}, on the input side of a Transpose.</source>
      <translation>对 {axis} 分块，该轴位于 Transpose 的输入侧。</translation>
    </message>
    <message>
      <source>It tiles {axis}, which is reduced.</source>
      <translation>对归约轴 {axis} 分块。</translation>
    </message>
    <message>
      <source>It tiles {axis}.</source>
      <translation>对 {axis} 分块。</translation>
    </message>
    <message>
      <source>It uses axis {axis}, which the graph does not have.</source>
      <translation>它使用了图中不存在的轴 {axis}。</translation>
    </message>
    <message>
      <source>It uses axis {axis}, which the graph does not have. Choose one of its axes.</source>
      <translation>它使用了图中不存在的轴 {axis}。请选择图中已有的轴。</translation>
    </message>
    <message>
      <source>It writes elements that {other} also writes, in the same buffer. Give it another offset, or its Output another index.</source>
      <translation>它与 {other} 写入了同一缓冲区的相同元素。请更改其偏移，或更改其 Output 的索引。</translation>
    </message>
    <message>
      <source>Its attribute {name} has no value. Give it one.</source>
      <translation>其属性 {name} 没有值，请指定一个。</translation>
    </message>
    <message>
      <source>Its axes are pinned to {pinned}, but {derived} is derived.</source>
      <translation>其轴固定为 {pinned}，但推导结果为 {derived}。</translation>
    </message>
    <message>
      <source>Its axis is {axis}, but the table has rank {rank}. Choose 0 to {last}.</source>
      <translation>其 axis 为 {axis}，但源张量的维数为 {rank}。请在 0 到 {last} 之间选择。</translation>
    </message>
    <message>
      <source>Its body is neither in this file nor beside it. Run the stage BeforePartition, which has its ops.</source>
      <translation>它的函数体既不在此文件中，也不在同一文件夹中。请运行 BeforePartition 阶段，其中含有它的算子。</translation>
    </message>
    <message>
      <source>Its dtype is pinned to {pinned}, but {derived} is derived.</source>
      <translation>其 dtype 固定为 {pinned}，但推导结果为 {derived}。</translation>
    </message>
    <message>
      <source>Its element {position} lies at index {index} of {buffer}, which has {length} elements.</source>
      <translation>其元素 {position} 位于 {buffer} 的索引 {index} 处，而后者只有 {length} 个元素。</translation>
    </message>
    <message>
      <source>Its formula gives {results}, which is not what its rule or its pins say.</source>
      <translation>其公式的结果为 {results}，与其规则或固定值不符。</translation>
    </message>
    <message>
      <source>Its graph is already handed over.</source>
      <translation>它所在的图已经交出。</translation>
    </message>
    <message>
      <source>Its index is {index}, but running the script gives it {place}: the toolchain numbers the {op} nodes of a bare graph 0, 1, 2 and so on. A .pbtxt or .cpp export keeps the indices.</source>
      <translation>其索引为 {index}，但运行脚本会得到 {place}：工具链将独立图的 {op} 节点依次编号为 0、1、2 等。导出为 .pbtxt 或 .cpp 可保留索引。</translation>
    </message>
    <message>
      <source>Its index is {index}, where {wanted} comes next. Indices must count from 0 without a gap.</source>
      <translation>其索引为 {index}，但下一个应为 {wanted}。索引必须从 0 开始连续编号。</translation>
    </message>
    <message>
      <source>Its indices are {dtype}, but they must be one of: {choices}.</source>
      <translation>其索引为 {dtype}，但必须是以下之一：{choices}。</translation>
    </message>
    <message>
      <source>Its innermost stride is {stride}, not 1, so it reads no contiguous rows.</source>
      <translation>其最内层步长为 {stride} 而非 1，因此读取的行不连续。</translation>
    </message>
    <message>
      <source>Its input is also read as it is, and the compiler fuses ops of both orders into one loop.</source>
      <translation>它的输入还被原样读取，而编译器会把两种轴顺序的算子融合进同一个循环。</translation>
    </message>
    <message>
      <source>Its input is {dtype} already, so it does nothing.</source>
      <translation>它的输入已经是 {dtype}，因此它不起作用。</translation>
    </message>
    <message>
      <source>Its kernels overlap across streams.</source>
      <translation>其 Kernel 在多条流之间有重叠。</translation>
    </message>
    <message>
      <source>Its kernels overlap heavily across streams.</source>
      <translation>其 Kernel 在多条流之间大量重叠。</translation>
    </message>
    <message>
      <source>Its kernels run back to back.</source>
      <translation>其 Kernel 紧密衔接执行。</translation>
    </message>
    <message>
      <source>Its kernels took no time.</source>
      <translation>其 Kernel 耗时为 0。</translation>
    </message>
    <message>
      <source>Its kernels were not brought.</source>
      <translation>未提供其 Kernel 数据。</translation>
    </message>
    <message>
      <source>Its last axis stays last, and then the compiler needs a number for its size, not {size}.</source>
      <translation>它的最后一个轴仍在最后，此时编译器要求其大小是数字，而不是 {size}。</translation>
    </message>
    <message>
      <source>Its lowest address, {low}, lies before the start of the buffer. Raise the offset.</source>
      <translation>其最低地址 {low} 位于缓冲区起点之前。请增大偏移。</translation>
    </message>
    <message>
      <source>Its number of kernels went from {before:,} to {after:,}.</source>
      <translation>其 Kernel 数从 {before:,} 变为 {after:,}。</translation>
    </message>
    <message>
      <source>Its output {port} is read, but {graph} has no such Output.</source>
      <translation>它的输出 {port} 被读取，但 {graph} 没有对应的 Output。</translation>
    </message>
    <message>
      <source>Its repeats are pinned to {pinned}, but {derived} is derived.</source>
      <translation>其重复数固定为 {pinned}，但推导结果为 {derived}。</translation>
    </message>
    <message>
      <source>Its repeats change places, but its axes do not. Order them {axes}.</source>
      <translation>其重复数交换了位置，但轴没有。请将轴排列为 {axes}。</translation>
    </message>
    <message>
      <source>Its rows are {count} bytes apart, which is no multiple of {alignment}.</source>
      <translation>其行间距为 {count} 字节，不是 {alignment} 的倍数。</translation>
    </message>
    <message>
      <source>Its rows are {count} bytes long, which is no multiple of {alignment}.</source>
      <translation>其每行长 {count} 字节，不是 {alignment} 的倍数。</translation>
    </message>
    <message>
      <source>Its strides are pinned to {pinned}, but {derived} is derived.</source>
      <translation>其步长固定为 {pinned}，但推导结果为 {derived}。</translation>
    </message>
    <message>
      <source>Its table has no shape. Give the Data its axes.</source>
      <translation>其源张量没有形状。请为 Data 指定轴。</translation>
    </message>
    <message>
      <source>Its value is not a number.</source>
      <translation>其值不是数字。</translation>
    </message>
    <message>
      <source>Its value is {value}, but the toolchain takes only a number, so the kernel cannot be exported. Use a Mean, or pass the value in as a ScalarData.</source>
      <translation>它的值是 {value}，但工具链只接受数字，因此无法导出该内核。请使用 Mean，或通过 ScalarData 传入该值。</translation>
    </message>
    <message>
      <source>Its value, {value}, is not a number. Enter one.</source>
      <translation>其值 {value} 不是数字。请输入数字。</translation>
    </message>
    <message>
      <source>Its view has {axes} axes, {repeats} repeats and {strides} strides. The three lists must be equally long.</source>
      <translation>其视图有 {axes} 个轴、{repeats} 个重复数和 {strides} 个步长。三者的个数必须相同。</translation>
    </message>
    <message>
      <source>Its wires do not fit {graph}, which has {inputs} inputs and {outputs} outputs.</source>
      <translation>其连线与 {graph} 不匹配，后者有 {inputs} 个输入和 {outputs} 个输出。</translation>
    </message>
    <message>
      <source>Its {name} must be of type {kind}.</source>
      <translation>其 {name} 的类型必须为 {kind}。</translation>
    </message>
    <message>
      <source>JSON allows no comma before a closing bracket.</source>
      <translation>JSON 不允许在右括号前加逗号。</translation>
    </message>
    <message>
      <source>JSON envelope</source>
      <translation>JSON 封装</translation>
    </message>
    <message>
      <source>JSON has no {text}.</source>
      <translation>JSON 不支持 {text}。</translation>
    </message>
    <message>
      <source>JSON needs plain ASCII punctuation and straight "double quotes", not {text}</source>
      <translation>JSON 须使用半角标点和 "直双引号"，而不是 {text}</translation>
    </message>
    <message>
      <source>Join all parts in one Concat, or give each Concat a graph of its own.</source>
      <translation>请用一个 Concat 拼接所有部分，或将每个 Concat 单独放入一张图。</translation>
    </message>
    <message>
      <source>Jump to the wire's end</source>
      <translation>跳到连线终点</translation>
    </message>
    <message>
      <source>Jump to the wire's start</source>
      <translation>跳到连线起点</translation>
    </message>
    <message>
      <source>Keep it as it is</source>
      <translation>保持不变</translation>
    </message>
    <message>
      <source>Keep the generated code and the graph dumps.</source>
      <translation>保留生成的代码和图 Dump。</translation>
    </message>
    <message>
      <source>Keep them</source>
      <translation>保持不变</translation>
    </message>
    <message>
      <source>Keep them on</source>
      <translation>保持开启</translation>
    </message>
    <message>
      <source>Keeps others waiting</source>
      <translation>使其他 Rank 等待</translation>
    </message>
    <message>
      <source>Kernel</source>
      <translation>Kernel</translation>
    </message>
    <message>
      <source>Kernel sum</source>
      <translation>Kernel 总耗时</translation>
    </message>
    <message>
      <source>Kernel time</source>
      <translation>Kernel 耗时</translation>
    </message>
    <message>
      <source>Kernel types</source>
      <translation>Kernel 类型</translation>
    </message>
    <message>
      <source>Kernel {index} ({kind}) does the model's work and cannot be excluded.</source>
      <translation>Kernel {index}（{kind}）参与模型计算，不能排除。</translation>
    </message>
    <message>
      <source>Kernel {index} ({kind}) has no owner.</source>
      <translation>Kernel {index}（{kind}）没有归属。</translation>
    </message>
    <message>
      <source>Kernel {index} is listed more than once: {owners}.</source>
      <translation>Kernel {index} 被多次列出：{owners}。</translation>
    </message>
    <message>
      <source>Kernels</source>
      <translation>Kernel</translation>
    </message>
    <message>
      <source>Kernels by type and shape</source>
      <translation>按类型和形状分组的 Kernel</translation>
    </message>
    <message>
      <source>Kernels on the slow AI CPU take {time} ({share}): {kinds}. Another data type or operator may run on the AI Core.</source>
      <translation>在较慢的 AI CPU 上运行的 Kernel 耗时 {time}（{share}）：{kinds}。换用其他数据类型或算子也许能在 AI Core 上运行。</translation>
    </message>
    <message>
      <source>Kernels {indices} are not in the representative instance.</source>
      <translation>Kernel {indices} 不在代表实例中。</translation>
    </message>
    <message>
      <source>Kernels {indices} of the representative instance are in no node.</source>
      <translation>代表实例的 Kernel {indices} 不属于任何节点。</translation>
    </message>
    <message>
      <source>Key</source>
      <translation>键</translation>
    </message>
    <message>
      <source>Keyboard shortcuts</source>
      <translation>键盘快捷键</translation>
    </message>
    <message>
      <source>Keys and file</source>
      <translation>选项键与文件</translation>
    </message>
    <message>
      <source>Kind</source>
      <translation>类别</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Largest tile</source>
      <translation>最大分块</translation>
    </message>
    <message>
      <source>Largest tile that fits</source>
      <translation>能放下的最大分块</translation>
    </message>
    <message>
      <source>Last to come</source>
      <translation>最后到达</translation>
    </message>
    <message>
      <source>Lay out</source>
      <translation>自动布局</translation>
    </message>
    <message>
      <source>Lay out all</source>
      <translation>全部自动布局</translation>
    </message>
    <message>
      <source>Lay out the selection</source>
      <translation>自动布局所选内容</translation>
    </message>
    <message>
      <source>Layer</source>
      <translation>层</translation>
    </message>
    <message>
      <source>Layer norm</source>
      <translation>层归一化 LayerNorm</translation>
    </message>
    <message>
      <source>Layer {layer} is declared as {declared}, not {type}.</source>
      <translation>第 {layer} 层声明为 {declared}，而不是 {type}。</translation>
    </message>
    <message>
      <source>Layer {layer} is in two groups.</source>
      <translation>第 {layer} 层同时属于两个组。</translation>
    </message>
    <message>
      <source>Layer {layer} is not declared.</source>
      <translation>第 {layer} 层未声明。</translation>
    </message>
    <message>
      <source>Layers</source>
      <translation>层</translation>
    </message>
    <message>
      <source>Layers {layers} are in no group.</source>
      <translation>层 {layers} 不属于任何组。</translation>
    </message>
    <message>
      <source>Layers {layers} are not among the model's {count}.</source>
      <translation>层 {layers} 不在模型的 {count} 层之内。</translation>
    </message>
    <message>
      <source>Laying out the graph…</source>
      <translation>正在布局…</translation>
    </message>
    <message>
      <source>Left alone, {front_end} keeps protected passes on. Choose it as the front end to get that.</source>
      <translation>默认情况下，{front_end} 会让受保护的 Pass 保持开启。如需此效果，请将其选为前端。</translation>
    </message>
    <message>
      <source>Left out, because perf-breakdown's schema forbids it:</source>
      <translation>因 perf-breakdown 的 schema 不允许而省略：</translation>
    </message>
    <message>
      <source>Level</source>
      <translation>级别</translation>
    </message>
    <message>
      <source>Level O1 also turns off {count} protected fusion passes here. Under atc they stay on.</source>
      <translation>在此前端下，级别 O1 还会关闭 {count} 个受保护的融合 Pass。在 atc 下它们保持开启。</translation>
    </message>
    <message>
      <source>Level O1 turns fusion passes off.</source>
      <translation>级别 O1 会关闭融合 Pass。</translation>
    </message>
    <message>
      <source>Level {detail} includes it.</source>
      <translation>级别 {detail} 包含它。</translation>
    </message>
    <message>
      <source>Level {detail} leaves it out.</source>
      <translation>级别 {detail} 不包含它。</translation>
    </message>
    <message>
      <source>Level {detail} sets it to “{value}”.</source>
      <translation>级别 {detail} 将其设为“{value}”。</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
    </message>
    <message>
      <source>Line {line}</source>
      <translation>第 {line} 行</translation>
    </message>
    <message>
      <source>Line {line} of its formula: {reason}</source>
      <translation>其公式第 {line} 行：{reason}</translation>
    </message>
    <message>
      <source>Line {line}: {cause}</source>
      <translation>第 {line} 行：{cause}</translation>
    </message>
    <message>
      <source>Lines {first} to {last} of {count} are shown. Select a node to go to it. Copy takes all.</source>
      <translation>当前显示第 {first} 至 {last} 行，共 {count} 行。选择节点可跳转；“复制”会复制全部。</translation>
    </message>
    <message>
      <source>List these for each node</source>
      <translation>逐个节点列出</translation>
    </message>
    <message>
      <source>Load with strides in place of a Transpose, or give this op a graph of its own.</source>
      <translation>请用带步长的 Load 代替 Transpose，或将此算子单独放入一张图。</translation>
    </message>
    <message>
      <source>Load with strides in place of the Transpose.</source>
      <translation>请用带步长的 Load 代替该 Transpose。</translation>
    </message>
    <message>
      <source>Loads transpose or broadcast while they copy.</source>
      <translation>Load 在搬运的同时完成转置或广播。</translation>
    </message>
    <message>
      <source>Log</source>
      <translation>日志</translation>
    </message>
    <message>
      <source>Loop</source>
      <translation>循环</translation>
    </message>
    <message>
      <source>Loop axis</source>
      <translation>循环轴</translation>
    </message>
    <message>
      <source>Loop over the kept axes first, or cut the graph after the reduction.</source>
      <translation>请把保留的轴放在循环最前，或在归约之后切分该图。</translation>
    </message>
    <message>
      <source>Loops</source>
      <translation>循环轴</translation>
    </message>
    <message>
      <source>Make a layer</source>
      <translation>创建层</translation>
    </message>
    <message>
      <source>Make that size constant, or load with strides in place of the Transpose.</source>
      <translation>请将该大小改为常数，或用带步长的 Load 代替该 Transpose。</translation>
    </message>
    <message>
      <source>Markdown report (*.md)</source>
      <translation>Markdown 报告 (*.md)</translation>
    </message>
    <message>
      <source>Markdown report…</source>
      <translation>Markdown 报告…</translation>
    </message>
    <message>
      <source>Match the ports to the inner graph</source>
      <translation>使端口与内层图一致</translation>
    </message>
    <message>
      <source>Matched</source>
      <translation>匹配</translation>
    </message>
    <message>
      <source>Matched this model</source>
      <translation>在此模型上匹配</translation>
    </message>
    <message>
      <source>Matched {matched}, applied {applied}.</source>
      <translation>匹配 {matched} 次，生效 {applied} 次。</translation>
    </message>
    <message>
      <source>Matrix</source>
      <translation>矩阵</translation>
    </message>
    <message>
      <source>Max</source>
      <translation>最大值</translation>
    </message>
    <message>
      <source>Maximise or restore</source>
      <translation>最大化或还原</translation>
    </message>
    <message>
      <source>Mean</source>
      <translation>平均</translation>
    </message>
    <message>
      <source>Meaning</source>
      <translation>含义</translation>
    </message>
    <message>
      <source>Memory access</source>
      <translation>内存访问</translation>
    </message>
    <message>
      <source>Merely changing the layout of data takes {time} ({share}): {kinds}.</source>
      <translation>仅改变数据排布就耗时 {time}（{share}）：{kinds}。</translation>
    </message>
    <message>
      <source>Merge into {axis}</source>
      <translation>合并为 {axis}</translation>
    </message>
    <message>
      <source>Merge the two strings</source>
      <translation>合并两个字符串</translation>
    </message>
    <message>
      <source>Merge with the next loop</source>
      <translation>与下一层循环合并</translation>
    </message>
    <message>
      <source>Merged from {parents}</source>
      <translation>由 {parents} 合并而来</translation>
    </message>
    <message>
      <source>Min</source>
      <translation>最小值</translation>
    </message>
    <message>
      <source>Minimap</source>
      <translation>小地图</translation>
    </message>
    <message>
      <source>Missing columns: {columns}.</source>
      <translation>缺少列：{columns}。</translation>
    </message>
    <message>
      <source>Model facts</source>
      <translation>模型信息</translation>
    </message>
    <message>
      <source>Model facts…</source>
      <translation>模型信息…</translation>
    </message>
    <message>
      <source>Model name</source>
      <translation>模型名称</translation>
    </message>
    <message>
      <source>More text follows the closing brace.</source>
      <translation>右花括号之后还有其他文本。</translation>
    </message>
    <message>
      <source>More text follows the end of the JSON.</source>
      <translation>JSON 结束之后还有其他文本。</translation>
    </message>
    <message>
      <source>Move</source>
      <translation>移动</translation>
    </message>
    <message>
      <source>Move inwards</source>
      <translation>向内移动</translation>
    </message>
    <message>
      <source>Move it to the fusion switch file</source>
      <translation>移到融合开关文件中</translation>
    </message>
    <message>
      <source>Move it to the switch string</source>
      <translation>移到开关字符串中</translation>
    </message>
    <message>
      <source>Move it to {section}</source>
      <translation>移到 {section}</translation>
    </message>
    <message>
      <source>Move outwards</source>
      <translation>向外移动</translation>
    </message>
    <message>
      <source>Move the entries to where they work</source>
      <translation>把各项移到能生效的位置</translation>
    </message>
    <message>
      <source>Much of its time is communication that no computing hides.</source>
      <translation>其大部分时间是未被计算掩盖的通信。</translation>
    </message>
    <message>
      <source>Multiply the value by itself.</source>
      <translation>请将该值与自身相乘。</translation>
    </message>
    <message>
      <source>My piece</source>
      <translation>我的组合</translation>
    </message>
    <message>
      <source>NaN/Inf</source>
      <translation>NaN/Inf</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Name at least one dim, and each only once.</source>
      <translation>请至少指定一个维度，且每个只写一次。</translation>
    </message>
    <message>
      <source>Name each loop once: {names}.</source>
      <translation>每个循环须恰好出现一次：{names}。</translation>
    </message>
    <message>
      <source>Name each of the {count} dims once.</source>
      <translation>请将 {count} 个维度各写一次。</translation>
    </message>
    <message>
      <source>Name the piece with letters, digits and spaces.</source>
      <translation>请用文字、数字和空格为组合命名。</translation>
    </message>
    <message>
      <source>Name, op, dtype or axis. To be exact: op:Add dtype:f16 axis:z1</source>
      <translation>名称、算子、dtype 或轴。精确查找：op:Add dtype:f16 axis:z1</translation>
    </message>
    <message>
      <source>Names of axes, outermost first, with commas between them</source>
      <translation>轴名，由外到内，以逗号分隔</translation>
    </message>
    <message>
      <source>Neither side holds a graph.</source>
      <translation>两侧均没有图。</translation>
    </message>
    <message>
      <source>Nest</source>
      <translation>循环嵌套</translation>
    </message>
    <message>
      <source>Never turn a fused node back into its original ops.</source>
      <translation>禁止将融合节点回退为原始算子。</translation>
    </message>
    <message>
      <source>New</source>
      <translation>新建</translation>
    </message>
    <message>
      <source>New custom op</source>
      <translation>新建自定义算子</translation>
    </message>
    <message>
      <source>New custom op from a formula</source>
      <translation>用公式新建自定义算子</translation>
    </message>
    <message>
      <source>New from a formula</source>
      <translation>用公式新建</translation>
    </message>
    <message>
      <source>New window</source>
      <translation>新建窗口</translation>
    </message>
    <message>
      <source>Next field</source>
      <translation>下一个输入框</translation>
    </message>
    <message>
      <source>Next problem</source>
      <translation>下一个问题</translation>
    </message>
    <message>
      <source>Next stage</source>
      <translation>下一阶段</translation>
    </message>
    <message>
      <source>Next tab</source>
      <translation>下一个标签页</translation>
    </message>
    <message>
      <source>No SoC has this op.</source>
      <translation>没有 SoC 支持此算子。</translation>
    </message>
    <message>
      <source>No Store writes {buffer}.</source>
      <translation>没有 Store 写入 {buffer}。</translation>
    </message>
    <message>
      <source>No Store wrote element {position}. It is 0.</source>
      <translation>没有 Store 写入元素 {position}，其值为 0。</translation>
    </message>
    <message>
      <source>No Store wrote {count} of the {length} elements of {buffer}, the first at index {index}. They are 0.</source>
      <translation>{buffer} 的 {length} 个元素中有 {count} 个未被 Store 写入，首个位于索引 {index}。它们的值为 0。</translation>
    </message>
    <message>
      <source>No array is given for {names}.</source>
      <translation>未给 {names} 指定数组。</translation>
    </message>
    <message>
      <source>No axis or symbol is called {name}. The names are: {names}.</source>
      <translation>没有名为 {name} 的轴或符号。可用名称：{names}。</translation>
    </message>
    <message>
      <source>No backslash continues the command, so atc never gets “{word}” and what follows.</source>
      <translation>命令缺少续行的反斜杠，atc 收不到“{word}”及其后的内容。</translation>
    </message>
    <message>
      <source>No differences.</source>
      <translation>没有差异。</translation>
    </message>
    <message>
      <source>No dtype has the code 5, though the graph engine accepts it.</source>
      <translation>没有编码为 5 的 dtype，尽管图引擎会接受它。</translation>
    </message>
    <message>
      <source>No dtype holds both {a} and {b}. Cast one of them.</source>
      <translation>没有能同时容纳 {a} 和 {b} 的数据类型。请转换其中之一。</translation>
    </message>
    <message>
      <source>No inner graph takes this input, so the compiler loses count of those after it.</source>
      <translation>没有子图使用此输入，编译器因此会弄错其后各输入的编号。</translation>
    </message>
    <message>
      <source>No input binds the symbol “{name}”.</source>
      <translation>没有输入绑定符号“{name}”。</translation>
    </message>
    <message>
      <source>No kernel has a shape_semantic.</source>
      <translation>所有 Kernel 都没有 shape_semantic。</translation>
    </message>
    <message>
      <source>No kernel runs for {time} ({share}).</source>
      <translation>有 {time}（{share}）没有任何 Kernel 运行。</translation>
    </message>
    <message>
      <source>No kernels match the representative for {count} of its {total} repeats, starting with number {number}.</source>
      <translation>{total} 次重复中有 {count} 次找不到与代表实例匹配的 Kernel，从第 {number} 次开始。</translation>
    </message>
    <message>
      <source>No kernels selected</source>
      <translation>未选择 Kernel</translation>
    </message>
    <message>
      <source>No known name matches. The list is incomplete: you can add this name below.</source>
      <translation>没有匹配的已知名称。列表并不完整，可在下方添加此名称。</translation>
    </message>
    <message>
      <source>No known pass is named “{name}”. Did you mean {real}?</source>
      <translation>没有名为“{name}”的已知 Pass。是否想输入 {real}？</translation>
    </message>
    <message>
      <source>No layer repeats in this step. All kernels are in one part.</source>
      <translation>此 Step 中没有重复的层，所有 Kernel 都在一个模块中。</translation>
    </message>
    <message>
      <source>No node reaches an Output or a Workspace, so nothing is counted.</source>
      <translation>没有节点连到 Output 或 Workspace，因此没有可统计的内容。</translation>
    </message>
    <message>
      <source>No op counts, so a range can serve only as an index. Pass its values as an argument.</source>
      <translation>没有生成等差序列的算子，因此 arange 只能用作索引。请将其数值作为参数传入。</translation>
    </message>
    <message>
      <source>No op draws random numbers. Pass training=False, or the mask as an argument.</source>
      <translation>没有生成随机数的算子。请传入 training=False，或将掩码作为参数传入。</translation>
    </message>
    <message>
      <source>No op matches. A custom op can be made in the Custom ops panel.</source>
      <translation>没有匹配的算子。可在“自定义算子”面板中创建。</translation>
    </message>
    <message>
      <source>No op stores at the places that a tensor names. Assign to a slice.</source>
      <translation>没有算子能按张量给出的位置写入。请对切片赋值。</translation>
    </message>
    <message>
      <source>No other setting can set these passes ({count}): {names}.</source>
      <translation>没有其他设置能控制这些 Pass（{count} 个）：{names}。</translation>
    </message>
    <message>
      <source>No pipe is at its limit, so other shapes or another tiling may help.</source>
      <translation>没有流水线达到上限，改变形状或 Tiling 可能有帮助。</translation>
    </message>
    <message>
      <source>No problems</source>
      <translation>没有问题</translation>
    </message>
    <message>
      <source>No problems found.</source>
      <translation>未发现问题。</translation>
    </message>
    <message>
      <source>No problems. The graph is checked as you edit it.</source>
      <translation>没有问题。编辑时会实时检查图。</translation>
    </message>
    <message>
      <source>No rank has usable times.</source>
      <translation>没有任何 Rank 有可用的耗时。</translation>
    </message>
    <message>
      <source>No rank of this job has kernels. Only the ranks' totals can be shown.</source>
      <translation>此任务的各 Rank 都没有 Kernel 数据，只能显示各 Rank 的汇总。</translation>
    </message>
    <message>
      <source>No reduced axis is spread over cores.</source>
      <translation>归约轴不分到多个核。</translation>
    </message>
    <message>
      <source>No row matches.</source>
      <translation>没有匹配的行。</translation>
    </message>
    <message>
      <source>No row matches. Clear the search or the filters.</source>
      <translation>没有匹配的行。请清除搜索或筛选条件。</translation>
    </message>
    <message>
      <source>No symbols</source>
      <translation>没有符号</translation>
    </message>
    <message>
      <source>No tile fits: even with tile sizes of 1, UB is too small for these sizes.</source>
      <translation>没有能放下的分块：即使分块大小为 1，UB 也容纳不了当前大小。</translation>
    </message>
    <message>
      <source>Nobody</source>
      <translation>无归属</translation>
    </message>
    <message>
      <source>Node</source>
      <translation>节点</translation>
    </message>
    <message>
      <source>Node {name}: {reason}</source>
      <translation>节点 {name}：{reason}</translation>
    </message>
    <message>
      <source>Nodes cannot be added to a graph that is given as text.</source>
      <translation>不能向以文本形式给出的图添加节点。</translation>
    </message>
    <message>
      <source>Nodes inside: {count}</source>
      <translation>内含节点：{count}</translation>
    </message>
    <message>
      <source>Nodes loop over it. An extra axis is only for those that name it.</source>
      <translation>节点沿此轴循环。非循环轴仅供显式引用它的节点使用。</translation>
    </message>
    <message>
      <source>Nodes refer to a saved op by its name, so the name stays.</source>
      <translation>节点通过名称引用已保存的算子，因此名称不可更改。</translation>
    </message>
    <message>
      <source>Nodes: {added} added, {removed} removed, {changed} changed.</source>
      <translation>节点：新增 {added}，删除 {removed}，修改 {changed}。</translation>
    </message>
    <message>
      <source>Nodes: {count}</source>
      <translation>节点：{count}</translation>
    </message>
    <message>
      <source>None. Import a file, or type JSON or Name:off lines here.</source>
      <translation>无。请导入文件，或在此输入 JSON 或逐行输入 Name:off。</translation>
    </message>
    <message>
      <source>Not applied. {cause}</source>
      <translation>未应用。{cause}</translation>
    </message>
    <message>
      <source>Not compared, because only one of the two formats holds it: {names}.</source>
      <translation>以下内容只存在于其中一种格式，因此未比较：{names}。</translation>
    </message>
    <message>
      <source>Not every output could be computed, so nothing was written.</source>
      <translation>部分输出无法计算，因此未写入任何内容。</translation>
    </message>
    <message>
      <source>Not running</source>
      <translation>不运行</translation>
    </message>
    <message>
      <source>Notes and frames are not written.</source>
      <translation>注释和分组框不会写入。</translation>
    </message>
    <message>
      <source>Nothing differs from the defaults. --show all lists every row.</source>
      <translation>所有设置均为默认值。--show all 可列出全部行。</translation>
    </message>
    <message>
      <source>Nothing differs from the defaults. Clear “Only changed” to see every row.</source>
      <translation>所有设置均为默认值。取消勾选“仅已更改”可查看全部行。</translation>
    </message>
    <message>
      <source>Nothing else differs.</source>
      <translation>没有其他差异。</translation>
    </message>
    <message>
      <source>Nothing feeds {ports}. Wire it.</source>
      <translation>{ports} 未连接。请连线。</translation>
    </message>
    <message>
      <source>Nothing feeds {port}. Wire it, or delete the node.</source>
      <translation>{port} 未连接。请连线，或删除该节点。</translation>
    </message>
    <message>
      <source>Nothing here has a ready fix.</source>
      <translation>这里没有可直接应用的修复。</translation>
    </message>
    <message>
      <source>Nothing in the file calls these functions, and they need arguments: {names}.</source>
      <translation>文件中没有调用这些函数，而它们需要实参：{names}。</translation>
    </message>
    <message>
      <source>Nothing is proved for {names}: both give only NaN.</source>
      <translation>{names} 无法得出结论：两边都只有 NaN。</translation>
    </message>
    <message>
      <source>Nothing matches.</source>
      <translation>没有匹配项。</translation>
    </message>
    <message>
      <source>Nothing reads it, so the toolchain will drop it. Wire it on to an Output, or delete it.</source>
      <translation>没有节点读取它，工具链会将其丢弃。请将它连接到 Output，或将其删除。</translation>
    </message>
    <message>
      <source>Nothing reads this input, and the compiler loses it in a graph that passes its result on.</source>
      <translation>没有节点读取此输入；在把结果传给其他图的图中，编译器会丢失它。</translation>
    </message>
    <message>
      <source>Nothing reads this input.</source>
      <translation>没有节点读取此输入。</translation>
    </message>
    <message>
      <source>Nothing stands out.</source>
      <translation>未见异常。</translation>
    </message>
    <message>
      <source>Nothing that fits here has this name.</source>
      <translation>没有适用于此处的匹配项。</translation>
    </message>
    <message>
      <source>Nothing to compile yet</source>
      <translation>还没有可编译的内容</translation>
    </message>
    <message>
      <source>Nothing was changed. {cause}</source>
      <translation>未做任何更改。{cause}</translation>
    </message>
    <message>
      <source>Nothing was exported.</source>
      <translation>未导出任何内容。</translation>
    </message>
    <message>
      <source>Now test it with all {total} candidates off. It should be good.</source>
      <translation>再在 {total} 个候选全部关闭时测试。结果应为正常。</translation>
    </message>
    <message>
      <source>Nudge down</source>
      <translation>向下微移</translation>
    </message>
    <message>
      <source>Nudge left</source>
      <translation>向左微移</translation>
    </message>
    <message>
      <source>Nudge right</source>
      <translation>向右微移</translation>
    </message>
    <message>
      <source>Nudge up</source>
      <translation>向上微移</translation>
    </message>
    <message>
      <source>Number each ScalarData after every Data, or put the graph into a fused kernel.</source>
      <translation>请将每个 ScalarData 编在所有 Data 之后，或把该图放入融合 Kernel。</translation>
    </message>
    <message>
      <source>Number of layers</source>
      <translation>层数</translation>
    </message>
    <message>
      <source>O1 against O3</source>
      <translation>O1 与 O3 的差异</translation>
    </message>
    <message>
      <source>O1 keeps only what graphs need; O3, the default, runs every optimisation.</source>
      <translation>O1 只保留图所必需的处理；默认的 O3 执行全部优化。</translation>
    </message>
    <message>
      <source>OK</source>
      <translation>确定</translation>
    </message>
    <message>
      <source>ONNX text</source>
      <translation>ONNX 文本</translation>
    </message>
    <message>
      <source>Of peak</source>
      <translation>峰值占比</translation>
    </message>
    <message>
      <source>Of tensors with more than two dims, use matmul or einsum.</source>
      <translation>对于多于两个维度的张量，请使用 matmul 或 einsum。</translation>
    </message>
    <message>
      <source>Off</source>
      <translation>关</translation>
    </message>
    <message>
      <source>On</source>
      <translation>开</translation>
    </message>
    <message>
      <source>On Ascend 950 running this script fails: a comparison gives bool there, which {op} does not take. An export of it states uint8, and works.</source>
      <translation>在 Ascend 950 上运行此脚本会失败：比较运算在其上得到 bool，而 {op} 不接受 bool。它的导出结果会声明 uint8，可以运行。</translation>
    </message>
    <message>
      <source>On {count} nodes, {field} went from {old} to {new}.</source>
      <translation>{count} 个节点的 {field} 从 {old} 变为 {new}。</translation>
    </message>
    <message>
      <source>On {soc}, {op} cannot give {dtype} from {given}. It can give: {choices}.</source>
      <translation>在 {soc} 上，{op} 无法由 {given} 得到 {dtype}。可得到：{choices}。</translation>
    </message>
    <message>
      <source>On {soc}, {op} does not take {dtype} as {port}. Use one of: {choices}.</source>
      <translation>在 {soc} 上，{op} 的 {port} 不支持 {dtype}。请使用以下之一：{choices}。</translation>
    </message>
    <message>
      <source>On {soc}:</source>
      <translation>在 {soc} 上：</translation>
    </message>
    <message>
      <source>Once axes of size 1 are dropped, no loop is left to spread over the cores.</source>
      <translation>去掉大小为 1 的轴后，没有可分配到各核的循环轴。</translation>
    </message>
    <message>
      <source>One of its inputs is loose, or part of a cycle.</source>
      <translation>它有输入未连接，或处于环中。</translation>
    </message>
    <message>
      <source>One step runs {before} layers and the other {after}, so they may not do the same work.</source>
      <translation>一个 Step 运行了 {before} 层，另一个为 {after} 层，二者的工作量可能不同。</translation>
    </message>
    <message>
      <source>One tensor cannot be both the table and the indices.</source>
      <translation>同一个张量不能既是源张量又是索引。</translation>
    </message>
    <message>
      <source>Only a Transpose reorders axes.</source>
      <translation>只有 Transpose 能改变轴的顺序。</translation>
    </message>
    <message>
      <source>Only a function of a C++ file can be called.</source>
      <translation>只能调用 C++ 文件中的函数。</translation>
    </message>
    <message>
      <source>Only a number has a root or a logarithm.</source>
      <translation>只有数字才能开方或取对数。</translation>
    </message>
    <message>
      <source>Only a semicolon separates entries.</source>
      <translation>条目只能用分号分隔。</translation>
    </message>
    <message>
      <source>Only changed</source>
      <translation>仅已更改</translation>
    </message>
    <message>
      <source>Only compute_graph is read, and not: {names}.</source>
      <translation>只读取了 compute_graph，未读取：{names}。</translation>
    </message>
    <message>
      <source>Only device {device} is shown. The file also holds device {others}.</source>
      <translation>只显示设备 {device}。文件中还有设备 {others}。</translation>
    </message>
    <message>
      <source>Only padding with a constant can be expressed.</source>
      <translation>只能表达常量填充。</translation>
    </message>
    <message>
      <source>Only some instances have these kernels, so a part of the layer cannot take them.</source>
      <translation>只有部分实例含有这些 Kernel，因此不能把它们分配给该层的模块。</translation>
    </message>
    <message>
      <source>Only the axes differ.</source>
      <translation>仅轴不同。</translation>
    </message>
    <message>
      <source>Only the profiler's own kernels and bookkeeping may be excluded.</source>
      <translation>只能排除 Profiler 自身的 Kernel 和辅助记录。</translation>
    </message>
    <message>
      <source>Only the selected nodes ({count})</source>
      <translation>仅限选中的节点（{count}）</translation>
    </message>
    <message>
      <source>Only the value false disables {key}, so “{value}” enables it.</source>
      <translation>只有 false 才能禁用 {key}，因此“{value}”会启用它。</translation>
    </message>
    <message>
      <source>Only {time} of it is the host's: look at waits between streams.</source>
      <translation>其中只有 {time} 由 Host 造成：请检查流之间的等待。</translation>
    </message>
    <message>
      <source>Op types whose precision is not raised, separated by commas, or all.</source>
      <translation>不提升精度的算子类型，以逗号分隔，或填 all。</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Open a capture</source>
      <translation>打开采集数据</translation>
    </message>
    <message>
      <source>Open a capture…</source>
      <translation>打开采集数据…</translation>
    </message>
    <message>
      <source>Open a config</source>
      <translation>打开配置</translation>
    </message>
    <message>
      <source>Open a config…</source>
      <translation>打开配置…</translation>
    </message>
    <message>
      <source>Open a dump folder or a profiler's output</source>
      <translation>打开 Dump 文件夹或 Profiler 输出</translation>
    </message>
    <message>
      <source>Open a folder…</source>
      <translation>打开文件夹…</translation>
    </message>
    <message>
      <source>Open a profiler folder</source>
      <translation>打开 Profiler 文件夹</translation>
    </message>
    <message>
      <source>Open a profiler folder…</source>
      <translation>打开 Profiler 文件夹…</translation>
    </message>
    <message>
      <source>Open a stage of a dump folder to see what the scheduler made of its kernel.</source>
      <translation>打开 dump 文件夹中的某个阶段，即可查看调度器为该 Kernel 生成的候选。</translation>
    </message>
    <message>
      <source>Open an example</source>
      <translation>打开示例</translation>
    </message>
    <message>
      <source>Open dump folder</source>
      <translation>打开 Dump 文件夹</translation>
    </message>
    <message>
      <source>Open dump folder…</source>
      <translation>打开 Dump 文件夹…</translation>
    </message>
    <message>
      <source>Open in the editor</source>
      <translation>在编辑器中打开</translation>
    </message>
    <message>
      <source>Open rank {rank}</source>
      <translation>打开 Rank {rank}</translation>
    </message>
    <message>
      <source>Open recent</source>
      <translation>最近打开</translation>
    </message>
    <message>
      <source>Open the inner graph</source>
      <translation>打开子图</translation>
    </message>
    <message>
      <source>Open the stages</source>
      <translation>打开各阶段</translation>
    </message>
    <message>
      <source>Open what the profiler wrote: a table, a database, a folder of one rank or many, or an archive.</source>
      <translation>打开 Profiler 的输出：表格、数据库、单个或多个 Rank 的文件夹，或压缩包。</translation>
    </message>
    <message>
      <source>Open {name}</source>
      <translation>打开 {name}</translation>
    </message>
    <message>
      <source>Open {name} again and lose your changes to it?</source>
      <translation>要重新打开 {name} 并放弃对它的更改吗？</translation>
    </message>
    <message>
      <source>Opening {name}</source>
      <translation>正在打开 {name}</translation>
    </message>
    <message>
      <source>Open…</source>
      <translation>打开…</translation>
    </message>
    <message>
      <source>Operations</source>
      <translation>运算次数</translation>
    </message>
    <message>
      <source>Operations per byte</source>
      <translation>每字节运算次数</translation>
    </message>
    <message>
      <source>Operator {index} is numbered {stated}.</source>
      <translation>算子 {index} 的编号为 {stated}。</translation>
    </message>
    <message>
      <source>Ops</source>
      <translation>算子</translation>
    </message>
    <message>
      <source>Option</source>
      <translation>选项</translation>
    </message>
    <message>
      <source>Option keys</source>
      <translation>选项键</translation>
    </message>
    <message>
      <source>Options</source>
      <translation>选项</translation>
    </message>
    <message>
      <source>Options and fusion switches must be given in one JSON object.</source>
      <translation>选项和融合开关必须放在一个 JSON 对象中。</translation>
    </message>
    <message>
      <source>Order</source>
      <translation>顺序</translation>
    </message>
    <message>
      <source>Other</source>
      <translation>其他</translation>
    </message>
    <message>
      <source>Other calls share the text that changed, so they change too. Their lines: {lines}.</source>
      <translation>其他调用共用被修改的文本，因此也会改变。所在行：{lines}。</translation>
    </message>
    <message>
      <source>Other kernels are listed than in the baseline. Gone: {gone}. New: {new}.</source>
      <translation>列出的 Kernel 与基线不同。减少：{gone}。新增：{new}。</translation>
    </message>
    <message>
      <source>Outer block of {parents}</source>
      <translation>{parents} 的 Block 外轴</translation>
    </message>
    <message>
      <source>Outer graph</source>
      <translation>外层图</translation>
    </message>
    <message>
      <source>Outer tile of {parents}</source>
      <translation>{parents} 的 Tile 外轴</translation>
    </message>
    <message>
      <source>Outermost, such as a batch</source>
      <translation>最外层，例如批次</translation>
    </message>
    <message>
      <source>Outliers: {runs}.</source>
      <translation>离群值：{runs}。</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Output </source>
      <translation>输出 </translation>
    </message>
    <message>
      <source>Output {index}</source>
      <translation>输出 {index}</translation>
    </message>
    <message>
      <source>Output {port} of {graph} is not an output of the fused graph, so its values are lost.</source>
      <translation>{graph} 的 Output {port} 不是融合图的输出，它的值会丢失。</translation>
    </message>
    <message>
      <source>Output {port} of {name}</source>
      <translation>{name} 的输出 {port}</translation>
    </message>
    <message>
      <source>Outputs</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Outputs of the rule: {rule}. Of the node: {node}.</source>
      <translation>规则有 {rule} 个输出，节点有 {node} 个。</translation>
    </message>
    <message>
      <source>Outputs: {outputs}. Dtypes: {dtypes}. Give one dtype per output.</source>
      <translation>输出有 {outputs} 个，dtype 有 {dtypes} 个。请为每个输出指定一个 dtype。</translation>
    </message>
    <message>
      <source>Over two dims this is a matrix norm, which no op computes. Use vector_norm.</source>
      <translation>作用于两个维度时这是矩阵范数，没有算子能计算。请使用 vector_norm。</translation>
    </message>
    <message>
      <source>Overwrite</source>
      <translation>覆盖</translation>
    </message>
    <message>
      <source>Owner</source>
      <translation>归属</translation>
    </message>
    <message>
      <source>PDF page</source>
      <translation>PDF 页面</translation>
    </message>
    <message>
      <source>PNG image</source>
      <translation>PNG 图片</translation>
    </message>
    <message>
      <source>Pad is for the compiler's own use, and cannot be in a graph that it is given.</source>
      <translation>Pad 仅供编译器内部使用，不能出现在交给它的图中。</translation>
    </message>
    <message>
      <source>Parameters</source>
      <translation>参数</translation>
    </message>
    <message>
      <source>Part</source>
      <translation>模块</translation>
    </message>
    <message>
      <source>Part of collective {index}, and in no sum.</source>
      <translation>属于集合通信 {index}，不计入任何合计。</translation>
    </message>
    <message>
      <source>Part of “{value}” has no effect: {name} takes names with commas between and no spaces.</source>
      <translation>“{value}”中有部分内容不生效：{name} 的各名称须以逗号分隔，不加空格。</translation>
    </message>
    <message>
      <source>Parts</source>
      <translation>模块</translation>
    </message>
    <message>
      <source>Pass it on as float32</source>
      <translation>以 float32 传递</translation>
    </message>
    <message>
      <source>Pass the value on as float32, or make it an Output of the kernel too.</source>
      <translation>请以 float32 传递该值，或同时将它作为 Kernel 的 Output。</translation>
    </message>
    <message>
      <source>PassA:off;PassB:on, or paste an atc command</source>
      <translation>PassA:off;PassB:on，或粘贴 atc 命令</translation>
    </message>
    <message>
      <source>Passes</source>
      <translation>Pass</translation>
    </message>
    <message>
      <source>Passes off</source>
      <translation>关闭的 Pass</translation>
    </message>
    <message>
      <source>Passes that are not yet cleared: {count}.</source>
      <translation>尚未排除的 Pass：{count} 个。</translation>
    </message>
    <message>
      <source>Passes that graphs may need for right results are off ({count}): {names}. {why}</source>
      <translation>有 {count} 个可能影响结果正确性的 Pass 已关闭：{names}。{why}</translation>
    </message>
    <message>
      <source>Passes that may be turned off: {count}. Import the model's fusion_result.json to have fewer.</source>
      <translation>可以关闭的 Pass：{count} 个。导入模型的 fusion_result.json 可缩小范围。</translation>
    </message>
    <message>
      <source>Passes that took effect on this model and may be turned off: {count}.</source>
      <translation>在此模型上生效且可以关闭的 Pass：{count} 个。</translation>
    </message>
    <message>
      <source>Paste</source>
      <translation>粘贴</translation>
    </message>
    <message>
      <source>Paste settings</source>
      <translation>粘贴设置</translation>
    </message>
    <message>
      <source>Pasted graph</source>
      <translation>粘贴的图</translation>
    </message>
    <message>
      <source>Peak live bytes</source>
      <translation>峰值占用字节数</translation>
    </message>
    <message>
      <source>Peak: {peak} TFLOPS, for {cores} cores at {clock} MHz.</source>
      <translation>峰值：{peak} TFLOPS（{cores} 核，{clock} MHz）。</translation>
    </message>
    <message>
      <source>Per instance</source>
      <translation>每个实例</translation>
    </message>
    <message>
      <source>Phase 1 of a reduction over cores: each core reduces its share.</source>
      <translation>多核归约的第 1 阶段：每个核归约自己的一份。</translation>
    </message>
    <message>
      <source>Phase 2 of a reduction over cores: it combines the shares.</source>
      <translation>多核归约的第 2 阶段：合并各份结果。</translation>
    </message>
    <message>
      <source>Pieces</source>
      <translation>分段</translation>
    </message>
    <message>
      <source>Pin this value</source>
      <translation>固定此值</translation>
    </message>
    <message>
      <source>Pipeline stage</source>
      <translation>流水级</translation>
    </message>
    <message>
      <source>Pipeline stage {stage} (rank {ranks}) is the slow one: it computes for {time}, and the others for {usual}. Move layers out of it, or speed up what only it does.</source>
      <translation>流水级 {stage}（Rank {ranks}）最慢：计算耗时 {time}，其他为 {usual}。请把部分层移出该级，或加速只在该级进行的工作。</translation>
    </message>
    <message>
      <source>Plot against</source>
      <translation>横轴</translation>
    </message>
    <message>
      <source>Prediction layers {layers} lie among the main layers.</source>
      <translation>预测层 {layers} 位于主干层的范围内。</translation>
    </message>
    <message>
      <source>Press Compile to give the graph to an installed toolchain, and read the kernel it makes.</source>
      <translation>点击“编译”，将图交给已安装的工具链，并查看生成的 Kernel。</translation>
    </message>
    <message>
      <source>Press I for a Data and its Load, and O for a Store and its Output.</source>
      <translation>按 I 添加 Data 及其 Load，按 O 添加 Store 及其 Output。</translation>
    </message>
    <message>
      <source>Press Run to compute the graph on the CPU, then click any node to see its values.</source>
      <translation>点击“运行”在 CPU 上计算此图，然后点击任意节点查看其数值。</translation>
    </message>
    <message>
      <source>Press Tab or double-click to add an op, or drag one from the list of ops.</source>
      <translation>按 Tab 或双击添加算子，也可从算子列表中拖入。</translation>
    </message>
    <message>
      <source>Previous stage</source>
      <translation>上一阶段</translation>
    </message>
    <message>
      <source>Previous tab</source>
      <translation>上一个标签页</translation>
    </message>
    <message>
      <source>Problems</source>
      <translation>问题</translation>
    </message>
    <message>
      <source>Problems ({count})</source>
      <translation>问题（{count}）</translation>
    </message>
    <message>
      <source>Profile</source>
      <translation>性能分析</translation>
    </message>
    <message>
      <source>Profile at level 1 to get shapes and counters.</source>
      <translation>以 Level 1 采集可获得形状和计数器。</translation>
    </message>
    <message>
      <source>Profile of {name}</source>
      <translation>{name} 的性能分析</translation>
    </message>
    <message>
      <source>Profile the tiling solver.</source>
      <translation>采集 Tiling 求解器的性能数据。</translation>
    </message>
    <message>
      <source>Put the axes in the order of the loops</source>
      <translation>按循环顺序排列各轴</translation>
    </message>
    <message>
      <source>Put the axes in the order of the loops.</source>
      <translation>请按循环顺序排列各轴。</translation>
    </message>
    <message>
      <source>Python script</source>
      <translation>Python 脚本</translation>
    </message>
    <message>
      <source>Python would fail here: {reason}.</source>
      <translation>Python 会在此处出错：{reason}。</translation>
    </message>
    <message>
      <source>Python's {name} does not work on the dims of a tensor. Write x.{name}(...).</source>
      <translation>Python 的 {name} 不能作用于张量的维度。请写成 x.{name}(...)。</translation>
    </message>
    <message>
      <source>Qt is not installed, and the window and render need it. Install PySide6-Essentials. On Linux it needs glibc 2.31 on aarch64, or 2.28 on x86-64. Every other command works without it.</source>
      <translation>未安装 Qt，而窗口和 render 需要它。请安装 PySide6-Essentials。在 Linux 上，aarch64 需要 glibc 2.31，x86-64 需要 2.28。其他命令都不需要 Qt。</translation>
    </message>
    <message>
      <source>Quotation marks are read as part of the text.</source>
      <translation>引号会被当作文本的一部分。</translation>
    </message>
    <message>
      <source>Quote it</source>
      <translation>加上引号</translation>
    </message>
    <message>
      <source>RMS norm</source>
      <translation>均方根归一化 RMSNorm</translation>
    </message>
    <message>
      <source>Random</source>
      <translation>随机</translation>
    </message>
    <message>
      <source>Rank</source>
      <translation>Rank</translation>
    </message>
    <message>
      <source>Rank {late} comes last to {name} and keeps rank {rank} waiting for {time}.</source>
      <translation>Rank {late} 最后到达 {name}，使 Rank {rank} 等待了 {time}。</translation>
    </message>
    <message>
      <source>Rank {ranks} computes for {time}, and the others for {usual}. They wait for it.</source>
      <translation>Rank {ranks} 的计算耗时 {time}，其他 Rank 为 {usual}，都在等待它。</translation>
    </message>
    <message>
      <source>Rank {ranks} has no times for step {step}.</source>
      <translation>Rank {ranks} 没有 Step {step} 的耗时。</translation>
    </message>
    <message>
      <source>Rank {rank}</source>
      <translation>Rank {rank}</translation>
    </message>
    <message>
      <source>Rank {rank} has only totals here. Bring its kernel_details.csv to open it.</source>
      <translation>这里只有 Rank {rank} 的汇总。提供其 kernel_details.csv 后才能打开。</translation>
    </message>
    <message>
      <source>Rank {rank} is idle for {time}, and most ranks for {usual}. Look at its host: data loading, CPU binding, garbage collection.</source>
      <translation>Rank {rank} 空闲 {time}，而多数 Rank 为 {usual}。请检查其 Host：数据加载、绑核、垃圾回收。</translation>
    </message>
    <message>
      <source>Rank {rank}, stage {stage}</source>
      <translation>Rank {rank}，流水级 {stage}</translation>
    </message>
    <message>
      <source>Ranks</source>
      <translation>Rank</translation>
    </message>
    <message>
      <source>Rational takes two whole numbers.</source>
      <translation>Rational 需要两个整数。</translation>
    </message>
    <message>
      <source>Read a slice here</source>
      <translation>仅在此处读取切片</translation>
    </message>
    <message>
      <source>Read each piece with a Load that has an offset.</source>
      <translation>请用带偏移的 Load 读取每一份。</translation>
    </message>
    <message>
      <source>Read from {buffer}</source>
      <translation>从 {buffer} 读取</translation>
    </message>
    <message>
      <source>Read it again</source>
      <translation>重新读取</translation>
    </message>
    <message>
      <source>Read it as {dtype}</source>
      <translation>按 {dtype} 读取</translation>
    </message>
    <message>
      <source>Read the files again</source>
      <translation>重新读取文件</translation>
    </message>
    <message>
      <source>Reading the candidates…</source>
      <translation>正在读取候选…</translation>
    </message>
    <message>
      <source>Reading the formula…</source>
      <translation>正在读取公式…</translation>
    </message>
    <message>
      <source>Reading the pasted text</source>
      <translation>正在读取粘贴的文本</translation>
    </message>
    <message>
      <source>Reading the ranks</source>
      <translation>正在读取各 Rank</translation>
    </message>
    <message>
      <source>Reading the stages</source>
      <translation>正在读取各阶段</translation>
    </message>
    <message>
      <source>Reading {name}</source>
      <translation>正在读取 {name}</translation>
    </message>
    <message>
      <source>Reading {name}…</source>
      <translation>正在读取 {name}…</translation>
    </message>
    <message>
      <source>Reading…</source>
      <translation>正在读取…</translation>
    </message>
    <message>
      <source>Ready-made</source>
      <translation>常用组合</translation>
    </message>
    <message>
      <source>Reason</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Redo</source>
      <translation>重做</translation>
    </message>
    <message>
      <source>Redo: {step}</source>
      <translation>重做：{step}</translation>
    </message>
    <message>
      <source>Reduce over</source>
      <translation>归约轴</translation>
    </message>
    <message>
      <source>Reduce the parts and combine the results, or give the Concat a graph of its own.</source>
      <translation>请先归约各部分再合并结果，或将 Concat 单独放入一张图。</translation>
    </message>
    <message>
      <source>Reduced axes are spread over cores.</source>
      <translation>归约轴被分到多个核。</translation>
    </message>
    <message>
      <source>Reductions</source>
      <translation>归约</translation>
    </message>
    <message>
      <source>Refresh</source>
      <translation>刷新</translation>
    </message>
    <message>
      <source>Release</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>Release the pin</source>
      <translation>取消固定</translation>
    </message>
    <message>
      <source>Release to cut the wire</source>
      <translation>松开即断开连线</translation>
    </message>
    <message>
      <source>Release {release} of the toolchain has no bool. Use uint8.</source>
      <translation>工具链 {release} 版本没有 bool。请改用 uint8。</translation>
    </message>
    <message>
      <source>Release {release} of the toolchain has no {op}. Use other ops, or choose a later release.</source>
      <translation>工具链 {release} 版本没有 {op}。请改用其他算子，或选择更新的版本。</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Remove a frame</source>
      <translation>移除分组框</translation>
    </message>
    <message>
      <source>Remove a port</source>
      <translation>移除端口</translation>
    </message>
    <message>
      <source>Remove axis {axis}</source>
      <translation>移除轴 {axis}</translation>
    </message>
    <message>
      <source>Remove it</source>
      <translation>删除它</translation>
    </message>
    <message>
      <source>Remove symbol {name}</source>
      <translation>移除符号 {name}</translation>
    </message>
    <message>
      <source>Remove the axis</source>
      <translation>移除此轴</translation>
    </message>
    <message>
      <source>Remove the earlier entry</source>
      <translation>移除靠前的条目</translation>
    </message>
    <message>
      <source>Remove the frame</source>
      <translation>移除分组框</translation>
    </message>
    <message>
      <source>Remove the hidden setting</source>
      <translation>移除被覆盖的设置</translation>
    </message>
    <message>
      <source>Remove the owner</source>
      <translation>移除归属</translation>
    </message>
    <message>
      <source>Remove the symbol</source>
      <translation>移除此符号</translation>
    </message>
    <message>
      <source>Remove {flag}</source>
      <translation>删除 {flag}</translation>
    </message>
    <message>
      <source>Remove {name}</source>
      <translation>移除 {name}</translation>
    </message>
    <message>
      <source>Rename</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Rename a frame</source>
      <translation>重命名分组框</translation>
    </message>
    <message>
      <source>Rename axis {axis}</source>
      <translation>重命名轴 {axis}</translation>
    </message>
    <message>
      <source>Rename it</source>
      <translation>重命名</translation>
    </message>
    <message>
      <source>Rename symbol {name}</source>
      <translation>重命名符号 {name}</translation>
    </message>
    <message>
      <source>Rename the Loads</source>
      <translation>重命名这些 Load</translation>
    </message>
    <message>
      <source>Rename the graph</source>
      <translation>重命名图</translation>
    </message>
    <message>
      <source>Rename {name}</source>
      <translation>重命名 {name}</translation>
    </message>
    <message>
      <source>Renumber</source>
      <translation>重新编号</translation>
    </message>
    <message>
      <source>Reorder the axes</source>
      <translation>重排轴</translation>
    </message>
    <message>
      <source>Reorder the loops</source>
      <translation>调整循环顺序</translation>
    </message>
    <message>
      <source>Reorder the loops so that the expanded axes are neighbours.</source>
      <translation>请调整循环顺序，使扩展的轴彼此相邻。</translation>
    </message>
    <message>
      <source>Repeat</source>
      <translation>重复数</translation>
    </message>
    <message>
      <source>Repeat {number} lacks kernels of its representative: {names}.</source>
      <translation>第 {number} 次重复缺少代表实例中的 Kernel：{names}。</translation>
    </message>
    <message>
      <source>Repeats {values}</source>
      <translation>重复数 {values}</translation>
    </message>
    <message>
      <source>Replace</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Replace it</source>
      <translation>替换</translation>
    </message>
    <message>
      <source>Replace the op…</source>
      <translation>替换算子…</translation>
    </message>
    <message>
      <source>Replace {old} with {op}</source>
      <translation>将 {old} 替换为 {op}</translation>
    </message>
    <message>
      <source>Replace {op} with</source>
      <translation>将 {op} 替换为</translation>
    </message>
    <message>
      <source>Reset all settings</source>
      <translation>重置所有设置</translation>
    </message>
    <message>
      <source>Reset the panels</source>
      <translation>重置面板</translation>
    </message>
    <message>
      <source>Reset {name}</source>
      <translation>重置 {name}</translation>
    </message>
    <message>
      <source>Resize {axis}</source>
      <translation>调整 {axis} 的大小</translation>
    </message>
    <message>
      <source>Respell it</source>
      <translation>改为工具链写法</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Restore the default</source>
      <translation>恢复默认值</translation>
    </message>
    <message>
      <source>Restructure it</source>
      <translation>调整结构</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Result {n}. One result is chosen at run time.</source>
      <translation>结果 {n}。运行时只选用一个结果。</translation>
    </message>
    <message>
      <source>Revert</source>
      <translation>还原</translation>
    </message>
    <message>
      <source>Rewrite the file without the mistake</source>
      <translation>重写文件并去掉该错误</translation>
    </message>
    <message>
      <source>Right-click to compare other stages with it.</source>
      <translation>右键单击可将其他阶段与它比较。</translation>
    </message>
    <message>
      <source>Rows in UB are not padded to 32 bytes.</source>
      <translation>UB 中的行不按 32 字节对齐填充。</translation>
    </message>
    <message>
      <source>Rows up to about {limit} fit on {device}.</source>
      <translation>在 {device} 上，行长最多约为 {limit}。</translation>
    </message>
    <message>
      <source>Rule</source>
      <translation>规则</translation>
    </message>
    <message>
      <source>Run</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Running</source>
      <translation>运行</translation>
    </message>
    <message>
      <source>Running this script fails, since it never defines {name}. An export of it works.</source>
      <translation>运行此脚本会失败，因为它从未定义 {name}。它的导出结果可以运行。</translation>
    </message>
    <message>
      <source>Running this script fails, since the toolchain has no op called {op}.</source>
      <translation>运行此脚本会失败，因为工具链中没有名为 {op} 的算子。</translation>
    </message>
    <message>
      <source>Running…</source>
      <translation>正在运行…</translation>
    </message>
    <message>
      <source>SVG image</source>
      <translation>SVG 图片</translation>
    </message>
    <message>
      <source>Sample</source>
      <translation>示例值</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Save anyway</source>
      <translation>仍然保存</translation>
    </message>
    <message>
      <source>Save as</source>
      <translation>另存为</translation>
    </message>
    <message>
      <source>Save as…</source>
      <translation>另存为…</translation>
    </message>
    <message>
      <source>Save custom op {name}</source>
      <translation>保存自定义算子 {name}</translation>
    </message>
    <message>
      <source>Save golden data</source>
      <translation>保存标杆数据</translation>
    </message>
    <message>
      <source>Save op</source>
      <translation>保存算子</translation>
    </message>
    <message>
      <source>Save the config</source>
      <translation>保存配置</translation>
    </message>
    <message>
      <source>Save the config…</source>
      <translation>保存配置…</translation>
    </message>
    <message>
      <source>Save the export</source>
      <translation>保存导出内容</translation>
    </message>
    <message>
      <source>Save the inputs and outputs as golden data</source>
      <translation>将输入和输出保存为标杆数据</translation>
    </message>
    <message>
      <source>Save the kernel</source>
      <translation>保存 Kernel</translation>
    </message>
    <message>
      <source>Save the selection as a piece…</source>
      <translation>将所选内容保存为组合…</translation>
    </message>
    <message>
      <source>Save without it</source>
      <translation>不含该文本保存</translation>
    </message>
    <message>
      <source>Saved as {path}.</source>
      <translation>已保存为 {path}。</translation>
    </message>
    <message>
      <source>Saved as {path}. Press Tab and type its name to add it.</source>
      <translation>已保存为 {path}。按 Tab 并输入其名称即可添加。</translation>
    </message>
    <message>
      <source>Saved the inputs and outputs to {path}.</source>
      <translation>已将输入和输出保存到 {path}。</translation>
    </message>
    <message>
      <source>Saved the kernel and its stages to {path}.</source>
      <translation>已将 Kernel 及其各阶段保存到 {path}。</translation>
    </message>
    <message>
      <source>Saved {path}</source>
      <translation>已保存 {path}</translation>
    </message>
    <message>
      <source>Saves up to</source>
      <translation>最多节省</translation>
    </message>
    <message>
      <source>Save…</source>
      <translation>保存…</translation>
    </message>
    <message>
      <source>Saving…</source>
      <translation>正在保存…</translation>
    </message>
    <message>
      <source>Say that no index is negative</source>
      <translation>声明没有负索引</translation>
    </message>
    <message>
      <source>Say why these kernels are no part of the model.</source>
      <translation>请说明这些 Kernel 为何不属于模型。</translation>
    </message>
    <message>
      <source>Scale it with the axis</source>
      <translation>随轴缩放</translation>
    </message>
    <message>
      <source>Schedule</source>
      <translation>调度</translation>
    </message>
    <message>
      <source>Scope</source>
      <translation>作用域</translation>
    </message>
    <message>
      <source>Script</source>
      <translation>脚本</translation>
    </message>
    <message>
      <source>Scroll with the mouse wheel</source>
      <translation>用鼠标滚轮滚动</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Search ops</source>
      <translation>搜索算子</translation>
    </message>
    <message>
      <source>Searches</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Searches names and descriptions, in English and Chinese</source>
      <translation>搜索名称和说明，中英文均可</translation>
    </message>
    <message>
      <source>See where a step's time goes</source>
      <translation>查看一个 Step 的耗时去向</translation>
    </message>
    <message>
      <source>Seed</source>
      <translation>种子</translation>
    </message>
    <message>
      <source>Select a node to edit its parameters, repeats and strides.</source>
      <translation>选择节点即可编辑其参数、重复数和步长。</translation>
    </message>
    <message>
      <source>Select a part to see its kernels. Right-click it to edit it.</source>
      <translation>选择模块可查看其 Kernel，右键单击可编辑。</translation>
    </message>
    <message>
      <source>Select all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Select all the nodes that were found</source>
      <translation>选中找到的全部节点</translation>
    </message>
    <message>
      <source>Select none</source>
      <translation>取消选择</translation>
    </message>
    <message>
      <source>Select the ops that the piece is to hold.</source>
      <translation>请选择组合应包含的算子。</translation>
    </message>
    <message>
      <source>Selected nodes: {count}</source>
      <translation>已选节点：{count}</translation>
    </message>
    <message>
      <source>Selected only</source>
      <translation>仅所选</translation>
    </message>
    <message>
      <source>Selected: {count:,} · {time}</source>
      <translation>已选：{count:,} · {time}</translation>
    </message>
    <message>
      <source>Selected: {part} of {count}</source>
      <translation>已选：{part} / {count}</translation>
    </message>
    <message>
      <source>Sending tokens to experts and back takes {time} ({share}). The profiler counts it as compute, but it is communication and includes waiting: look at the balance of the experts.</source>
      <translation>向专家分发和收回 Token 耗时 {time}（{share}）。Profiler 将其计为计算，但它实为通信且包含等待：请检查专家负载是否均衡。</translation>
    </message>
    <message>
      <source>Set</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Set it to {value}</source>
      <translation>设为 {value}</translation>
    </message>
    <message>
      <source>Set n.</source>
      <translation>请设置 n。</translation>
    </message>
    <message>
      <source>Set negative_index_support.</source>
      <translation>请设置 negative_index_support。</translation>
    </message>
    <message>
      <source>Set precision</source>
      <translation>设置精度</translation>
    </message>
    <message>
      <source>Set precision…</source>
      <translation>设置精度…</translation>
    </message>
    <message>
      <source>Set the level to {level}</source>
      <translation>将级别设为 {level}</translation>
    </message>
    <message>
      <source>Set the option to {value} instead</source>
      <translation>改为将该选项设为 {value}</translation>
    </message>
    <message>
      <source>Set the sample of {name}</source>
      <translation>设置 {name} 的示例值</translation>
    </message>
    <message>
      <source>Set {name}</source>
      <translation>设置 {name}</translation>
    </message>
    <message>
      <source>Set {name} to {value}</source>
      <translation>将 {name} 设为 {value}</translation>
    </message>
    <message>
      <source>Setting</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Settings are limited to {characters} characters and {entries} entries.</source>
      <translation>设置最多包含 {characters} 个字符、{entries} 个条目。</translation>
    </message>
    <message>
      <source>Several instances have this id.</source>
      <translation>多个实例使用了此 id。</translation>
    </message>
    <message>
      <source>Shape</source>
      <translation>形状</translation>
    </message>
    <message>
      <source>Share</source>
      <translation>占比</translation>
    </message>
    <message>
      <source>Short text has no axis alignment, tiling key or api fields, and omits part of a schedule. They take their usual values.</source>
      <translation>简短文本不含轴对齐、tiling key 和 api 字段，且省略了部分调度信息。这些内容将取默认值。</translation>
    </message>
    <message>
      <source>Show all kernels</source>
      <translation>显示全部 Kernel</translation>
    </message>
    <message>
      <source>Show all {count}</source>
      <translation>显示全部 {count} 项</translation>
    </message>
    <message>
      <source>Show it</source>
      <translation>查看</translation>
    </message>
    <message>
      <source>Show the file's text</source>
      <translation>显示文件文本</translation>
    </message>
    <message>
      <source>Show the formula of the graph again</source>
      <translation>重新显示此图的公式</translation>
    </message>
    <message>
      <source>Single layers</source>
      <translation>各层</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Sizes</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Skip</source>
      <translation>跳过</translation>
    </message>
    <message>
      <source>Skip {dtype}</source>
      <translation>跳过 {dtype}</translation>
    </message>
    <message>
      <source>Skipped trials stopped the search.</source>
      <translation>跳过的试验使查找无法继续。</translation>
    </message>
    <message>
      <source>Slice of</source>
      <translation>切片自</translation>
    </message>
    <message>
      <source>Slice {number} is missing, so its kernels are in no total.</source>
      <translation>缺少分片 {number}，其 Kernel 不计入合计。</translation>
    </message>
    <message>
      <source>Snap to the grid</source>
      <translation>对齐到网格</translation>
    </message>
    <message>
      <source>Snap while dragging</source>
      <translation>拖动时吸附</translation>
    </message>
    <message>
      <source>SoC</source>
      <translation>SoC</translation>
    </message>
    <message>
      <source>Softmax, step by step</source>
      <translation>Softmax（分步）</translation>
    </message>
    <message>
      <source>Some instances are as long as the representative but hold other kernels: {names}.</source>
      <translation>部分实例与代表实例等长，但 Kernel 不同：{names}。</translation>
    </message>
    <message>
      <source>Some of these kernels are in a layer already. Remove that layer first.</source>
      <translation>其中部分 Kernel 已属于某一层。请先移除该层。</translation>
    </message>
    <message>
      <source>Some ranks were profiled more than once. The newest capture of each was read.</source>
      <translation>部分 Rank 被采集了多次，已读取各自最新的一次。</translation>
    </message>
    <message>
      <source>Something went wrong inside Asc Studio. Your document is still open, and you can go on or save it. To report the error, copy this log.</source>
      <translation>Asc Studio 内部出现错误。文档仍然打开，可以继续编辑或保存。如需报告此错误，请复制以下日志。</translation>
    </message>
    <message>
      <source>Sort by {column}</source>
      <translation>按“{column}”排序</translation>
    </message>
    <message>
      <source>Source</source>
      <translation>源码位置</translation>
    </message>
    <message>
      <source>Source file</source>
      <translation>源文件</translation>
    </message>
    <message>
      <source>Space: {fix}</source>
      <translation>空格键：{fix}</translation>
    </message>
    <message>
      <source>Spaces and line breaks are not trimmed.</source>
      <translation>空格和换行不会被去除。</translation>
    </message>
    <message>
      <source>Split and merged axes belong to the schedule. Change them in the Schedule panel.</source>
      <translation>切分和合并得到的轴属于调度。请在“调度”面板中修改。</translation>
    </message>
    <message>
      <source>Split into tiles</source>
      <translation>切分为分块</translation>
    </message>
    <message>
      <source>Split over cores</source>
      <translation>切分到多核</translation>
    </message>
    <message>
      <source>Split {axis}</source>
      <translation>切分 {axis}</translation>
    </message>
    <message>
      <source>Stands out</source>
      <translation>值得注意</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>开始</translation>
    </message>
    <message>
      <source>Start the search</source>
      <translation>开始查找</translation>
    </message>
    <message>
      <source>Start with a letter A-Z, and use up to 64 letters, digits or _.</source>
      <translation>须以字母 A-Z 开头，最多 64 个字母、数字或 _。</translation>
    </message>
    <message>
      <source>Static</source>
      <translation>静态形状</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>Step</translation>
    </message>
    <message>
      <source>Step time</source>
      <translation>Step 耗时</translation>
    </message>
    <message>
      <source>Step {id}</source>
      <translation>Step {id}</translation>
    </message>
    <message>
      <source>Steps on each core</source>
      <translation>每个核的循环次数</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop checking against it</source>
      <translation>停止对照检查</translation>
    </message>
    <message>
      <source>Stop comparing</source>
      <translation>停止比较</translation>
    </message>
    <message>
      <source>Store + Output</source>
      <translation>Store + Output</translation>
    </message>
    <message>
      <source>Store contiguously</source>
      <translation>改为连续搬出</translation>
    </message>
    <message>
      <source>Store the rule in the document and list the op in the palette (Ctrl+Enter)</source>
      <translation>将规则存入文档，并把算子加入算子列表 (Ctrl+Enter)</translation>
    </message>
    <message>
      <source>Stream</source>
      <translation>流</translation>
    </message>
    <message>
      <source>Stride</source>
      <translation>步长</translation>
    </message>
    <message>
      <source>Strided loads</source>
      <translation>非连续搬入</translation>
    </message>
    <message>
      <source>Strides {values}</source>
      <translation>步长 {values}</translation>
    </message>
    <message>
      <source>Such as {example}</source>
      <translation>例如 {example}</translation>
    </message>
    <message>
      <source>Swap inputs</source>
      <translation>交换输入</translation>
    </message>
    <message>
      <source>Swap sides</source>
      <translation>交换两侧</translation>
    </message>
    <message>
      <source>Swap the first two inputs</source>
      <translation>交换前两个输入</translation>
    </message>
    <message>
      <source>Switch string</source>
      <translation>开关字符串</translation>
    </message>
    <message>
      <source>Symbol</source>
      <translation>符号</translation>
    </message>
    <message>
      <source>Take back its split or merge</source>
      <translation>撤回其切分或合并</translation>
    </message>
    <message>
      <source>Take back the later splits and merges first.</source>
      <translation>请先撤回之后的切分和合并。</translation>
    </message>
    <message>
      <source>Take back {axis}</source>
      <translation>撤回 {axis}</translation>
    </message>
    <message>
      <source>Take the row</source>
      <translation>使用该行</translation>
    </message>
    <message>
      <source>Test the model with {count} of {total} candidates off.</source>
      <translation>关闭 {total} 个候选中的 {count} 个，然后测试模型。</translation>
    </message>
    <message>
      <source>Text dump</source>
      <translation>文本 dump</translation>
    </message>
    <message>
      <source>Text stands before the JSON, which allows no comments or fences. Delete it.</source>
      <translation>JSON 之前有其他文本，而 JSON 不允许注释或代码块标记。请删除。</translation>
    </message>
    <message>
      <source>That is the precision already.</source>
      <translation>已经是这个精度。</translation>
    </message>
    <message>
      <source>The C++ file is larger than the limit of {size} MiB.</source>
      <translation>C++ 文件超过了 {size} MiB 的上限。</translation>
    </message>
    <message>
      <source>The JSON has no text under compute_graph.</source>
      <translation>JSON 的 compute_graph 下没有文本。</translation>
    </message>
    <message>
      <source>The JSON holds a broken character code or a number that is too long.</source>
      <translation>JSON 中有损坏的字符编码或过长的数字。</translation>
    </message>
    <message>
      <source>The JSON holds half of a character code.</source>
      <translation>JSON 中有不完整的字符编码。</translation>
    </message>
    <message>
      <source>The JSON is cut short: a bracket or a quote is not closed.</source>
      <translation>JSON 被截断：有括号或引号没有闭合。</translation>
    </message>
    <message>
      <source>The JSON is damaged or cut short: {reason}.</source>
      <translation>JSON 已损坏或不完整：{reason}。</translation>
    </message>
    <message>
      <source>The JSON is empty.</source>
      <translation>JSON 为空。</translation>
    </message>
    <message>
      <source>The JSON is nested deeper than the limit of {limit} levels.</source>
      <translation>JSON 嵌套超过 {limit} 层的上限。</translation>
    </message>
    <message>
      <source>The JSON is nested too deeply.</source>
      <translation>JSON 嵌套过深。</translation>
    </message>
    <message>
      <source>The Python binding has no class for {op}.</source>
      <translation>Python 绑定中没有 {op} 对应的类。</translation>
    </message>
    <message>
      <source>The SoC or the device that the kernel is checked and compiled for</source>
      <translation>检查和编译 Kernel 所针对的 SoC 或设备</translation>
    </message>
    <message>
      <source>The SoCs give different values here. These are those of {soc}: choose the SoC.</source>
      <translation>两种 SoC 在此处的结果不同。当前是 {soc} 的结果：请选择 SoC。</translation>
    </message>
    <message>
      <source>The accuracy of the tiling solver.</source>
      <translation>Tiling 求解器的精度。</translation>
    </message>
    <message>
      <source>The architecture has more than the limit of {count} layers.</source>
      <translation>模型结构超过 {count} 层的上限。</translation>
    </message>
    <message>
      <source>The archive has a password. Unpack it first.</source>
      <translation>压缩包有密码，请先解压。</translation>
    </message>
    <message>
      <source>The archive has more than the limit of {count:,} files.</source>
      <translation>压缩包中的文件超过 {count:,} 个的上限。</translation>
    </message>
    <message>
      <source>The archive holds no profiler files.</source>
      <translation>压缩包中没有 Profiler 文件。</translation>
    </message>
    <message>
      <source>The archive is damaged or incomplete: {cause}</source>
      <translation>压缩包已损坏或不完整：{cause}</translation>
    </message>
    <message>
      <source>The archive unpacks to more than the limit of {size} GiB.</source>
      <translation>压缩包解压后超过 {size} GiB 的上限。</translation>
    </message>
    <message>
      <source>The arguments do not fit the parameters of {name}.</source>
      <translation>实参与 {name} 的形参不匹配。</translation>
    </message>
    <message>
      <source>The attribute {name} has a value of an unknown kind.</source>
      <translation>属性 {name} 的值类型未知。</translation>
    </message>
    <message>
      <source>The axes get new ids, in the order of the loops.</source>
      <translation>各轴将按循环顺序获得新的 id。</translation>
    </message>
    <message>
      <source>The builder fills in the views of {names} from the loops. Loads and Stores keep their own addresses.</source>
      <translation>Builder 会根据循环轴填充 {names} 的视图。Load 和 Store 保留各自的地址。</translation>
    </message>
    <message>
      <source>The builder finds nodes by name, so each needs a name of its own. Rename it.</source>
      <translation>Builder 按名称查找节点，因此名称不能重复。请重命名。</translation>
    </message>
    <message>
      <source>The builder has no call for {op}.</source>
      <translation>Builder 没有 {op} 对应的调用。</translation>
    </message>
    <message>
      <source>The builder has no node called {name}, and would stop here.</source>
      <translation>构建器中没有名为 {name} 的节点，会在这里终止。</translation>
    </message>
    <message>
      <source>The builder names the loop axes itself: {names}.</source>
      <translation>Builder 会自行命名循环轴：{names}。</translation>
    </message>
    <message>
      <source>The builder's {op} can only read the first output of a Split.</source>
      <translation>Builder 的 {op} 只能读取 Split 的第一个输出。</translation>
    </message>
    <message>
      <source>The call of the script that is shown and changed</source>
      <translation>要显示和修改脚本中的哪一次调用</translation>
    </message>
    <message>
      <source>The call of {name} was skipped: scripts are read, never run.</source>
      <translation>已跳过对 {name} 的调用：脚本只会被读取，不会被运行。</translation>
    </message>
    <message>
      <source>The calls on lines {lines} have different options. Only the first is shown and changed: choose a call.</source>
      <translation>第 {lines} 行的调用选项不同。目前只显示和修改第一个：请选择一次调用。</translation>
    </message>
    <message>
      <source>The capture begins or ends inside a layer. That piece is not counted as a layer.</source>
      <translation>采集从某一层的中间开始或结束，该片段不计为一层。</translation>
    </message>
    <message>
      <source>The capture has more than the limit of {count} rows.</source>
      <translation>采集数据超过 {count} 行的上限。</translation>
    </message>
    <message>
      <source>The capture is sound. The detected config is checked once you edit or save it.</source>
      <translation>采集数据正常。自动识别的配置将在编辑或保存后检查。</translation>
    </message>
    <message>
      <source>The choice of SoC is not written.</source>
      <translation>所选 SoC 不会写入。</translation>
    </message>
    <message>
      <source>The clipboard holds no nodes.</source>
      <translation>剪贴板中没有节点。</translation>
    </message>
    <message>
      <source>The code is nested too deeply.</source>
      <translation>代码嵌套过深。</translation>
    </message>
    <message>
      <source>The code is still going at the limit of steps. Look for a loop that never ends.</source>
      <translation>代码达到步数上限时仍未结束。请检查是否有死循环。</translation>
    </message>
    <message>
      <source>The code throws an exception here.</source>
      <translation>代码在这里抛出异常。</translation>
    </message>
    <message>
      <source>The command is empty, or a quote in it is not closed.</source>
      <translation>命令为空，或其中有引号未闭合。</translation>
    </message>
    <message>
      <source>The command that starts a Python with pyautofuse, such as: docker exec -i box python3</source>
      <translation>用于启动带 pyautofuse 的 Python 的命令，例如：docker exec -i box python3</translation>
    </message>
    <message>
      <source>The command was killed or ended with status {status}. If a crash means bad, make it exit with 1.</source>
      <translation>命令被终止，或以状态 {status} 结束。如果崩溃即表示异常，请让它以 1 退出。</translation>
    </message>
    <message>
      <source>The compile did not finish, and no rule explains why. The first [ERROR] line of its log has the cause.</source>
      <translation>编译未完成，且没有规则能解释原因。原因见其日志的第一条 [ERROR]。</translation>
    </message>
    <message>
      <source>The compiler can divide a Mean only if it is the one reduction and the last op in its loop.</source>
      <translation>只有当 Mean 是其循环中唯一的归约且是最后一个算子时，编译器才能对它做除法。</translation>
    </message>
    <message>
      <source>The compiler can do only one Gather in a graph.</source>
      <translation>编译器在一张图中只能处理一个 Gather。</translation>
    </message>
    <message>
      <source>The compiler can split only what a Load has just read from a Data.</source>
      <translation>编译器只能切分 Load 刚从 Data 读出的数据。</translation>
    </message>
    <message>
      <source>The compiler cannot do this op in a graph that has a MatMul.</source>
      <translation>图中有 MatMul 时，编译器无法处理此算子。</translation>
    </message>
    <message>
      <source>The compiler cannot join parts that have size 1 on the loop before the joined axis.</source>
      <translation>各部分在拼接轴之前的循环轴上大小为 1 时，编译器无法拼接它们。</translation>
    </message>
    <message>
      <source>The compiler cannot join {op} of two Scalars with the op after it.</source>
      <translation>编译器无法把两个 Scalar 的 {op} 与其后的算子合并。</translation>
    </message>
    <message>
      <source>The compiler cannot reduce in tiles what it gathers from a table of several axes.</source>
      <translation>对于从多轴表中 Gather 出的数据，编译器无法分 Tile 归约。</translation>
    </message>
    <message>
      <source>The compiler cannot reduce what it gathers from a table of several axes beside a Concat.</source>
      <translation>图中有 Concat 时，编译器无法归约从多轴表中 Gather 出的数据。</translation>
    </message>
    <message>
      <source>The compiler cannot split an inner axis in a graph that has a reduction or a Transpose.</source>
      <translation>图中有归约或 Transpose 时，编译器无法切分内层轴。</translation>
    </message>
    <message>
      <source>The compiler cannot split an inner axis of a Load that is read again after a Concat.</source>
      <translation>若某个 Load 在 Concat 之后还被读取，编译器无法切分它的内层轴。</translation>
    </message>
    <message>
      <source>The compiler cannot tile a loop along which this result has size 1.</source>
      <translation>此结果沿某个循环轴的大小为 1，编译器无法对该轴分 Tile。</translation>
    </message>
    <message>
      <source>The compiler cannot tile axes that it has merged beside a Gather, in a graph of several parts.</source>
      <translation>图分为多个部分时，编译器无法切分它在 Gather 旁合并过的轴。</translation>
    </message>
    <message>
      <source>The compiler cannot transpose what a Gather reads.</source>
      <translation>编译器无法转置 Gather 读出的数据。</translation>
    </message>
    <message>
      <source>The compiler crashed ({signal}).</source>
      <translation>编译器崩溃（{signal}）。</translation>
    </message>
    <message>
      <source>The compiler crashes.</source>
      <translation>编译器会崩溃。</translation>
    </message>
    <message>
      <source>The compiler drops a last axis of size 1, and takes the softmax over the axis before it.</source>
      <translation>编译器会去掉大小为 1 的最后一个轴，转而在它前一个轴上做 softmax。</translation>
    </message>
    <message>
      <source>The compiler drops “{item}”. Write --key=value, with semicolons between and no spaces.</source>
      <translation>编译器会丢弃“{item}”。请写成 --key=value，以分号分隔，不加空格。</translation>
    </message>
    <message>
      <source>The compiler fuses nothing with a MatMul, and leaves this op out.</source>
      <translation>编译器不会将任何算子与 MatMul 融合，因此会漏掉此算子。</translation>
    </message>
    <message>
      <source>The compiler gives a piece and the whole of this Split's axis one loop, which fits only one of them.</source>
      <translation>编译器让此 Split 的一段与整根轴共用一个循环，而该循环的长度只适合其中之一。</translation>
    </message>
    <message>
      <source>The compiler hands a MatMul only the kernel's own inputs and outputs, and none of another graph.</source>
      <translation>编译器只把 Kernel 自身的输入和输出传给 MatMul，不会传入其他图的数据。</translation>
    </message>
    <message>
      <source>The compiler has no kernel for Square.</source>
      <translation>编译器没有 Square 的 Kernel。</translation>
    </message>
    <message>
      <source>The compiler has no kernel for a Broadcast whose expanded and kept axes alternate five times.</source>
      <translation>扩展轴与保留轴交替五次的 Broadcast，编译器没有对应的 Kernel。</translation>
    </message>
    <message>
      <source>The compiler has no kernel that puts axes in the order {order}.</source>
      <translation>编译器没有将各轴排成 {order} 顺序的 Kernel。</translation>
    </message>
    <message>
      <source>The compiler lowers only the first Concat of a graph.</source>
      <translation>编译器只处理图中的第一个 Concat。</translation>
    </message>
    <message>
      <source>The compiler lowers only the first Split of a graph.</source>
      <translation>编译器只处理图中的第一个 Split。</translation>
    </message>
    <message>
      <source>The compiler may finish {name} in a second phase, which ignores the strides of this Store.</source>
      <translation>编译器可能在第二阶段完成 {name}，而该阶段会忽略此 Store 的步长。</translation>
    </message>
    <message>
      <source>The compiler must be told whether indices can be negative.</source>
      <translation>必须告诉编译器索引是否可能为负。</translation>
    </message>
    <message>
      <source>The compiler needs a reader for every piece of a Split.</source>
      <translation>编译器要求 Split 的每一份都有节点读取。</translation>
    </message>
    <message>
      <source>The compiler needs the degree of the polynomial.</source>
      <translation>编译器需要多项式的次数。</translation>
    </message>
    <message>
      <source>The compiler numbers the Data of a single graph from 0, so one of them takes this index too.</source>
      <translation>编译器把单张图的 Data 从 0 开始编号，因此其中一个也会占用此索引。</translation>
    </message>
    <message>
      <source>The compiler numbers the size variables again, so the kernel may take another size than this one, with no error. Use a Scalar or a Mean, or pass the value in as a ScalarData.</source>
      <translation>编译器会对大小变量重新编号，因此 Kernel 可能取到另一个大小，且不会报错。请使用 Scalar 或 Mean，或通过 ScalarData 传入该值。</translation>
    </message>
    <message>
      <source>The compiler overwrites the offset of the Load before a Split.</source>
      <translation>编译器会覆盖 Split 之前那个 Load 的偏移。</translation>
    </message>
    <message>
      <source>The compiler passes the operands in the order of their Loads' names, which would swap them.</source>
      <translation>编译器按 Load 名称的顺序传递操作数，这会使它们互换。</translation>
    </message>
    <message>
      <source>The compiler refuses the graph.</source>
      <translation>编译器会拒绝该图。</translation>
    </message>
    <message>
      <source>The compiler reported success for {device}, but do not use this kernel: see the errors.</source>
      <translation>编译器报告 {device} 编译成功，但请勿使用此 Kernel：请查看错误。</translation>
    </message>
    <message>
      <source>The compiler reports success, but some of its tilings compute wrong values.</source>
      <translation>编译器会报告成功，但它的某些 Tiling 方案会算出错误的值。</translation>
    </message>
    <message>
      <source>The compiler reports success, but the kernel computes wrong values.</source>
      <translation>编译器报告成功，但 Kernel 的计算结果是错的。</translation>
    </message>
    <message>
      <source>The compiler reports success, but writes a broken kernel.</source>
      <translation>编译器报告成功，但生成的 Kernel 是损坏的。</translation>
    </message>
    <message>
      <source>The compiler takes an axis that this op reduces for one that it may spread over the cores.</source>
      <translation>编译器把此算子归约的轴当成了可分配到各核的轴。</translation>
    </message>
    <message>
      <source>The compiler takes no negative axis for a Gather.</source>
      <translation>编译器不接受 Gather 的负数轴。</translation>
    </message>
    <message>
      <source>The compiler takes this chain of ops for a softmax over the last axis, whatever it reduces.</source>
      <translation>无论这串算子归约哪个轴，编译器都会把它当作最后一个轴上的 softmax。</translation>
    </message>
    <message>
      <source>The compiler takes this chain of ops for one Softmax, and may cut its rows into tiles if they have more than {limit} elements.</source>
      <translation>编译器把这串算子当作一个 Softmax；行超过 {limit} 个元素时，它可能把行切成 Tile。</translation>
    </message>
    <message>
      <source>The compiler turns a {dtype} buffer inside a fused kernel into float32, but not its Loads and Stores.</source>
      <translation>编译器会把融合 Kernel 内部的 {dtype} 缓冲区改为 float32，却不改它的 Load 和 Store。</translation>
    </message>
    <message>
      <source>The compiler was stopped after {time:.0f} s.</source>
      <translation>编译器在 {time:.0f} 秒后被终止。</translation>
    </message>
    <message>
      <source>The config accounts for {count} kernels; the step has {total}.</source>
      <translation>配置涵盖 {count} 个 Kernel，而此 Step 有 {total} 个。</translation>
    </message>
    <message>
      <source>The config does not fit this capture, so layers were detected. Undo brings it back.</source>
      <translation>配置与此采集数据不符，已重新识别各层。撤销即可恢复。</translation>
    </message>
    <message>
      <source>The config does not fit this step. Kernels with no owner: {missing}, listed twice: {twice}, listed but absent: {absent}.</source>
      <translation>配置与此 Step 不匹配。无归属的 Kernel：{missing}，重复列出：{twice}，已列出但不存在：{absent}。</translation>
    </message>
    <message>
      <source>The config has no architecture.</source>
      <translation>配置缺少 architecture。</translation>
    </message>
    <message>
      <source>The config has no trace_scope.</source>
      <translation>配置缺少 trace_scope。</translation>
    </message>
    <message>
      <source>The config is loaded. Now open the capture that it describes.</source>
      <translation>配置已加载。请打开它所描述的采集数据。</translation>
    </message>
    <message>
      <source>The config is now of generation 2, with an owner for each kernel.</source>
      <translation>配置已转为第 2 代，每个 Kernel 都记有归属。</translation>
    </message>
    <message>
      <source>The config may be for another step: it names {count} kernels wrongly.</source>
      <translation>该配置可能属于另一个 Step：其中 {count} 个 Kernel 的名称不符。</translation>
    </message>
    <message>
      <source>The cores' share in that trade, in percent.</source>
      <translation>该权衡中多核的占比（百分数）。</translation>
    </message>
    <message>
      <source>The correction must be a whole number.</source>
      <translation>修正值必须是整数。</translation>
    </message>
    <message>
      <source>The data of input {index} must be int32, uint32 or int64.</source>
      <translation>输入 {index} 的数据必须是 int32、uint32 或 int64。</translation>
    </message>
    <message>
      <source>The database cannot be read: {cause}.</source>
      <translation>无法读取数据库：{cause}。</translation>
    </message>
    <message>
      <source>The description of output {port} is damaged.</source>
      <translation>输出 {port} 的描述已损坏。</translation>
    </message>
    <message>
      <source>The device idles between its kernels.</source>
      <translation>其 Kernel 之间存在设备空闲。</translation>
    </message>
    <message>
      <source>The device is busy 80% of the time or less.</source>
      <translation>设备忙碌时间不超过 80%。</translation>
    </message>
    <message>
      <source>The device is busy most of the time.</source>
      <translation>设备大部分时间处于忙碌状态。</translation>
    </message>
    <message>
      <source>The device's output agrees in {names}.</source>
      <translation>{names} 与设备的输出一致。</translation>
    </message>
    <message>
      <source>The device's output differs in {names}. The heat map shows where, in red.</source>
      <translation>{names} 与设备的输出不一致。热力图以红色标出其位置。</translation>
    </message>
    <message>
      <source>The device's {op} differs from NumPy's and PyTorch's on infinite values.</source>
      <translation>对于无穷大的值，设备上 {op} 的结果与 NumPy 和 PyTorch 不同。</translation>
    </message>
    <message>
      <source>The document changed meanwhile, so nothing was fixed.</source>
      <translation>文档在此期间已被修改，因此未做任何修复。</translation>
    </message>
    <message>
      <source>The document has an unknown section, {name}.</source>
      <translation>文档中有未知的段 {name}。</translation>
    </message>
    <message>
      <source>The document has format {version}, from a newer Asc Studio. This one reads up to format {known}. Upgrade to open it.</source>
      <translation>此文档的格式版本为 {version}，来自更新的 Asc Studio。当前版本最高支持格式 {known}，请升级后再打开。</translation>
    </message>
    <message>
      <source>The document was not saved. It is still open, and the old file is unchanged.</source>
      <translation>未能保存文档。文档仍处于打开状态，原文件未改动。</translation>
    </message>
    <message>
      <source>The dump does not hold the inner graphs. Open their own dumps, or the Python script.</source>
      <translation>Dump 中不含子图。请打开子图各自的 Dump，或打开 Python 脚本。</translation>
    </message>
    <message>
      <source>The dump has no ASCIR attributes: it is an ordinary graph of the graph engine, or was made with DUMP_GE_GRAPH=3. Only the wiring is shown, and it is not checked.</source>
      <translation>这个 dump 没有 ASCIR 属性：它是图引擎的普通图，或是用 DUMP_GE_GRAPH=3 生成的。只显示连线，不做检查。</translation>
    </message>
    <message>
      <source>The dump has no axis table and no size variables. Axes are named after their ids and sized by their largest repeat; one that no tensor uses gets a symbol, such as z0_size.</source>
      <translation>Dump 中没有轴表和大小变量。各轴按 id 命名，大小取其最大的重复数；未被任何张量使用的轴以符号表示，如 z0_size。</translation>
    </message>
    <message>
      <source>The dump refers to axes by name, and several are called {names}. They are taken in order.</source>
      <translation>Dump 按名称引用轴，而多个轴都叫 {names}。已按顺序对应。</translation>
    </message>
    <message>
      <source>The duration “{value}” is not a number of zero or more. Times that need it are withheld.</source>
      <translation>耗时“{value}”不是非负数。依赖它的时间将不显示。</translation>
    </message>
    <message>
      <source>The engine accepts the key “{text}” with its stray space, and then reads nothing in it.</source>
      <translation>引擎会接受带多余空格的键“{text}”，但不会读取其中的任何内容。</translation>
    </message>
    <message>
      <source>The engine has no option for it.</source>
      <translation>引擎没有对应的选项。</translation>
    </message>
    <message>
      <source>The engine ignores everything after the closing brace of the fusion switch file.</source>
      <translation>引擎会忽略融合开关文件右花括号之后的所有内容。</translation>
    </message>
    <message>
      <source>The engine ignores “{entry}”.</source>
      <translation>引擎会忽略“{entry}”。</translation>
    </message>
    <message>
      <source>The engine ignores “{entry}”: {name} is an option key, forbidden here.</source>
      <translation>引擎会忽略“{entry}”：{name} 是选项键，不能用在此处。</translation>
    </message>
    <message>
      <source>The engine reads the value “{value}” of {name} as off.</source>
      <translation>引擎会把 {name} 的值“{value}”当作 off。</translation>
    </message>
    <message>
      <source>The engine refuses a line that is blank but not empty, as with Windows line ends. Delete it.</source>
      <translation>引擎会拒绝只含空白字符的行（如 Windows 换行符造成的）。请删除该行。</translation>
    </message>
    <message>
      <source>The engine refuses these settings, so no pass runs.</source>
      <translation>引擎会拒绝这些设置，因此不会运行任何 Pass。</translation>
    </message>
    <message>
      <source>The engine seems to call it without consulting its switch.</source>
      <translation>引擎调用它时似乎不检查其开关。</translation>
    </message>
    <message>
      <source>The engine skips the key “{key}”. Did you mean {real}?</source>
      <translation>引擎会跳过键“{key}”。是否想输入 {real}？</translation>
    </message>
    <message>
      <source>The engine skips {name} as an option key. It reads that name only in the switch string.</source>
      <translation>{name} 作为选项键会被引擎跳过。引擎只在开关字符串中读取该名称。</translation>
    </message>
    <message>
      <source>The engine stops before any pass runs.</source>
      <translation>引擎在任何 Pass 运行前即终止。</translation>
    </message>
    <message>
      <source>The engine stops: “{value}” is not a valid value of {parameter}. {reason}</source>
      <translation>引擎将终止：“{value}”不是 {parameter} 的有效值。{reason}</translation>
    </message>
    <message>
      <source>The engine stores “{name}”, which names no pass.</source>
      <translation>引擎会记录“{name}”，但它不对应任何 Pass。</translation>
    </message>
    <message>
      <source>The engine's source calls {name} without consulting its switch, so it probably still runs.</source>
      <translation>引擎源码调用 {name} 时不检查其开关，因此它很可能仍会运行。</translation>
    </message>
    <message>
      <source>The expression ends too early. A number or a name must follow.</source>
      <translation>表达式不完整，后面还需要数字或名称。</translation>
    </message>
    <message>
      <source>The expression is longer than the limit of {limit} characters.</source>
      <translation>表达式超过 {limit} 个字符的上限。</translation>
    </message>
    <message>
      <source>The expression is nested too deeply.</source>
      <translation>表达式嵌套过深。</translation>
    </message>
    <message>
      <source>The field {name} cannot hold {text}.</source>
      <translation>字段 {name} 无法容纳 {text}。</translation>
    </message>
    <message>
      <source>The field {name} is given more than once.</source>
      <translation>字段 {name} 出现了多次。</translation>
    </message>
    <message>
      <source>The fields that they have in common change all of them.</source>
      <translation>修改它们共有的字段，会同时修改所有节点。</translation>
    </message>
    <message>
      <source>The file as it was opened, without your edits.</source>
      <translation>这是打开时的文件，不含你的修改。</translation>
    </message>
    <message>
      <source>The file does not hold the graph that it wraps.</source>
      <translation>文件中没有它所包含的子图。</translation>
    </message>
    <message>
      <source>The file has a header but no kernels.</source>
      <translation>文件只有表头，没有 Kernel。</translation>
    </message>
    <message>
      <source>The file has no function {name} that takes {count} arguments.</source>
      <translation>文件中没有接受 {count} 个实参的函数 {name}。</translation>
    </message>
    <message>
      <source>The file holds no graph.</source>
      <translation>文件中没有图。</translation>
    </message>
    <message>
      <source>The file holds several graphs. Choose one with --graph: {names}.</source>
      <translation>文件中有多张图。请用 --graph 选择其一：{names}。</translation>
    </message>
    <message>
      <source>The file is cut short. Copy it again, to its end.</source>
      <translation>文件不完整。请重新完整复制。</translation>
    </message>
    <message>
      <source>The file is cut short: it has no graph_name. If it is whole, add graph_name: "graph".</source>
      <translation>文件不完整：缺少 graph_name。如果文件确实完整，请添加 graph_name: "graph"。</translation>
    </message>
    <message>
      <source>The file is empty.</source>
      <translation>文件为空。</translation>
    </message>
    <message>
      <source>The file is larger than the limit of {size} MiB.</source>
      <translation>文件超过 {size} MiB 的上限。</translation>
    </message>
    <message>
      <source>The file must hold one JSON object.</source>
      <translation>文件内容必须是一个 JSON 对象。</translation>
    </message>
    <message>
      <source>The file names no steps, but it holds {count} passes through the model. Each is taken as a step. The step “all” is the whole file.</source>
      <translation>文件未标明 Step，但包含模型的 {count} 次执行，每次视为一个 Step。Step“all”表示整个文件。</translation>
    </message>
    <message>
      <source>The file of “{ref}” was not found beside the config or in a source folder.</source>
      <translation>在配置所在目录和源码文件夹中均未找到“{ref}”的文件。</translation>
    </message>
    <message>
      <source>The file was not opened.</source>
      <translation>未能打开文件。</translation>
    </message>
    <message>
      <source>The file {name} is gone, so this is the last copy of it.</source>
      <translation>文件 {name} 已不存在，这里是它仅存的副本。</translation>
    </message>
    <message>
      <source>The folder holds several exports. The newest was read: {name}</source>
      <translation>文件夹中有多份导出，已读取最新的一份：{name}</translation>
    </message>
    <message>
      <source>The formula of this graph needs {conditions}, which is false.</source>
      <translation>此图的公式要求 {conditions}，但该条件不成立。</translation>
    </message>
    <message>
      <source>The formula updates {name} in place, but the kernel writes only its results.</source>
      <translation>公式原地修改了 {name}，但 Kernel 只写出其结果。</translation>
    </message>
    <message>
      <source>The function must return a tensor, or several.</source>
      <translation>函数必须返回一个或多个张量。</translation>
    </message>
    <message>
      <source>The fused graph wraps itself, or is nested too deeply to unfold.</source>
      <translation>融合图包含了自身，或嵌套过深，无法展开。</translation>
    </message>
    <message>
      <source>The fusion switch file cannot turn {name} off. {why}</source>
      <translation>融合开关文件无法关闭 {name}。{why}</translation>
    </message>
    <message>
      <source>The fusion switch file cannot turn {name} on. {why}</source>
      <translation>融合开关文件无法开启 {name}。{why}</translation>
    </message>
    <message>
      <source>The fusion switch file is empty, which the engine refuses.</source>
      <translation>融合开关文件为空，引擎会拒绝。</translation>
    </message>
    <message>
      <source>The fusion switch file sets ALL to {value}.</source>
      <translation>融合开关文件将 ALL 设为 {value}。</translation>
    </message>
    <message>
      <source>The fusion switch file sets it to {value}.</source>
      <translation>融合开关文件将其设为 {value}。</translation>
    </message>
    <message>
      <source>The fusion switch file that the settings name is not loaded, so its entries are missing.</source>
      <translation>设置中指定的融合开关文件尚未加载，因此缺少其中的条目。</translation>
    </message>
    <message>
      <source>The fusion switch file “{path}” is not loaded, so its effect is not shown. Import it.</source>
      <translation>融合开关文件“{path}”尚未加载，因此未显示其效果。请导入该文件。</translation>
    </message>
    <message>
      <source>The graph</source>
      <translation>该图</translation>
    </message>
    <message>
      <source>The graph declares no size variable number {number}.</source>
      <translation>图中未声明编号为 {number} 的大小变量。</translation>
    </message>
    <message>
      <source>The graph depends on {origin}, which only running the script could tell, and scripts are never run. Write its value into the script.</source>
      <translation>图依赖于 {origin}，其值只有运行脚本才能得知，而脚本不会被运行。请把该值直接写入脚本。</translation>
    </message>
    <message>
      <source>The graph engine ignores the key “{key}”.</source>
      <translation>图引擎会忽略键“{key}”。</translation>
    </message>
    <message>
      <source>The graph engine ignores the key “{key}”. Did you mean “{meant}”?</source>
      <translation>图引擎会忽略键“{key}”。是否想输入“{meant}”？</translation>
    </message>
    <message>
      <source>The graph follows its formula only where {conditions}. A run checks this, but the device does not.</source>
      <translation>仅当 {conditions} 时，此图才与其公式一致。运行时会检查这一点，但设备不会。</translation>
    </message>
    <message>
      <source>The graph has changed since.</source>
      <translation>此后图已被修改。</translation>
    </message>
    <message>
      <source>The graph has no Output with an index, so there is nothing to compute.</source>
      <translation>图中没有带索引的 Output，因此无需计算。</translation>
    </message>
    <message>
      <source>The graph has no symbols, so {name} cannot be set.</source>
      <translation>图中没有符号，无法设置 {name}。</translation>
    </message>
    <message>
      <source>The graph is handed to {name}, which is not defined in this script, and scripts are never run. Paste its definition in, or remove the call.</source>
      <translation>图被传给了此脚本中未定义的 {name}，而脚本不会被运行。请粘贴其定义，或删除该调用。</translation>
    </message>
    <message>
      <source>The graph scope wins over the session, and the session over global.</source>
      <translation>graph 作用域优先于 session，session 优先于 global。</translation>
    </message>
    <message>
      <source>The graph starts on this line. Remove the text above it.</source>
      <translation>图从此行开始。请删除其上方的文本。</translation>
    </message>
    <message>
      <source>The graph that it wraps is not in the document.</source>
      <translation>文档中没有它所包含的子图。</translation>
    </message>
    <message>
      <source>The host may be launching too slowly. The profiler's database would tell.</source>
      <translation>可能是 Host 下发太慢，可用 Profiler 数据库确认。</translation>
    </message>
    <message>
      <source>The index that an ArgMaxWithValue or ArgMinWithValue also gives is left out.</source>
      <translation>ArgMaxWithValue 或 ArgMinWithValue 同时输出的索引已省略。</translation>
    </message>
    <message>
      <source>The indices have size 1 in a dim where the tensor has more. Slice the tensor first.</source>
      <translation>索引在某个维度上的大小为 1，而张量在该维度上更大。请先对张量切片。</translation>
    </message>
    <message>
      <source>The indices must be whole numbers, with the rank of the tensor and no larger.</source>
      <translation>索引必须是整数，维数与该张量相同，且不能比它大。</translation>
    </message>
    <message>
      <source>The inputs of a Concat add up along one axis, and the other axes keep their repeats.</source>
      <translation>Concat 的各输入沿一个轴相加，其他轴的重复数保持不变。</translation>
    </message>
    <message>
      <source>The inputs were read from here. Write to another place.</source>
      <translation>输入正是从此处读取的。请写到其他位置。</translation>
    </message>
    <message>
      <source>The installed configuration keeps it on at every level.</source>
      <translation>内置配置使其在所有级别下保持开启。</translation>
    </message>
    <message>
      <source>The installed configuration sets it to {value}.</source>
      <translation>内置配置将其设为 {value}。</translation>
    </message>
    <message>
      <source>The instances differ in length. These have {count} computing kernels: {ids}.</source>
      <translation>各实例长度不同。以下实例有 {count} 个计算 Kernel：{ids}。</translation>
    </message>
    <message>
      <source>The instances differ in their number of communication kernels only.</source>
      <translation>各实例仅通信 Kernel 的数量不同。</translation>
    </message>
    <message>
      <source>The instances list more than the limit of {count} kernels.</source>
      <translation>各实例列出的 Kernel 超过 {count} 个的上限。</translation>
    </message>
    <message>
      <source>The kept field {name} is damaged.</source>
      <translation>保留的字段 {name} 已损坏。</translation>
    </message>
    <message>
      <source>The kernel gives no angle where both are 0.</source>
      <translation>两者都为 0 时，Kernel 不给出有效的角度。</translation>
    </message>
    <message>
      <source>The kernel has names for only one Concat in each loop.</source>
      <translation>Kernel 的每个循环中只有一套供 Concat 使用的变量名。</translation>
    </message>
    <message>
      <source>The kernel of ClipByValue takes its length from the first input, which holds a single value.</source>
      <translation>ClipByValue 的内核从第一个输入取得长度，而它只有一个值。</translation>
    </message>
    <message>
      <source>The kernel of {op} takes its length from input {port}, which is a single element.</source>
      <translation>{op} 的内核从输入 {port} 取得长度，而它只有一个元素。</translation>
    </message>
    <message>
      <source>The kernel of {op} takes no Scalar as {port}.</source>
      <translation>{op} 的 Kernel 不接受 Scalar 作为 {port}。</translation>
    </message>
    <message>
      <source>The kernel sum changed by {time}. Idle time is not known.</source>
      <translation>Kernel 总耗时变化了 {time}。空闲时间未知。</translation>
    </message>
    <message>
      <source>The kernel takes one order for all elements.</source>
      <translation>Kernel 要求所有元素使用同一阶数。</translation>
    </message>
    <message>
      <source>The key {key} belongs to generation 1.</source>
      <translation>键 {key} 属于第 1 代配置。</translation>
    </message>
    <message>
      <source>The key “{key}” appears twice, and only the last one counts.</source>
      <translation>键“{key}”出现了两次，只有最后一次生效。</translation>
    </message>
    <message>
      <source>The key “{key}” is required.</source>
      <translation>缺少必需的键“{key}”。</translation>
    </message>
    <message>
      <source>The keys in {path} still apply where no flag overrides them.</source>
      <translation>{path} 中未被命令行参数覆盖的键仍然生效。</translation>
    </message>
    <message>
      <source>The largest share is in {parts}.</source>
      <translation>主要位于 {parts}。</translation>
    </message>
    <message>
      <source>The largest step of measured tuning.</source>
      <translation>实测调优的最大步幅。</translation>
    </message>
    <message>
      <source>The layers are not numbered yet. The times hold without that, but perf-breakdown needs their number.</source>
      <translation>各层尚未编号。这不影响耗时，但 perf-breakdown 需要层数。</translation>
    </message>
    <message>
      <source>The layers differ from the baseline's. Gone: {gone}. New: {new}.</source>
      <translation>层与基线不同。减少：{gone}。新增：{new}。</translation>
    </message>
    <message>
      <source>The level must be exactly O1 or O3.</source>
      <translation>级别只能是 O1 或 O3。</translation>
    </message>
    <message>
      <source>The lines end in a bare carriage return. Save the file with LF or CRLF.</source>
      <translation>各行仅以回车符（CR）结尾。请以 LF 或 CRLF 换行保存文件。</translation>
    </message>
    <message>
      <source>The lines of “{ref}” are not a range.</source>
      <translation>“{ref}”的行号不是有效范围。</translation>
    </message>
    <message>
      <source>The lists are nested too deeply.</source>
      <translation>列表嵌套过深。</translation>
    </message>
    <message>
      <source>The longest layers</source>
      <translation>耗时最长的层</translation>
    </message>
    <message>
      <source>The manifest classifies layers {layers} otherwise.</source>
      <translation>清单对层 {layers} 的分类与此不同。</translation>
    </message>
    <message>
      <source>The mask must have the shape of the first dims of the tensor.</source>
      <translation>掩码的形状必须与张量的前几个维度相同。</translation>
    </message>
    <message>
      <source>The master switch of automatic fusion.</source>
      <translation>自动融合的总开关。</translation>
    </message>
    <message>
      <source>The memory ran out. Choose smaller sizes.</source>
      <translation>内存不足。请减小各符号的取值。</translation>
    </message>
    <message>
      <source>The model is good with every pass on, so there is nothing to search for.</source>
      <translation>所有 Pass 都开启时模型正常，无需查找。</translation>
    </message>
    <message>
      <source>The model is good with these passes off, and needs each of them off: {culprits}.</source>
      <translation>关闭这些 Pass 后模型正常，且每一个都必须关闭：{culprits}。</translation>
    </message>
    <message>
      <source>The model is still bad with every candidate off, so the cause lies elsewhere.</source>
      <translation>关闭所有候选后模型仍然异常，原因在别处。</translation>
    </message>
    <message>
      <source>The most nodes in one fused kernel; 0 means no fusion.</source>
      <translation>单个融合 Kernel 的最大节点数；0 表示不融合。</translation>
    </message>
    <message>
      <source>The name of a report must end in .html, .md, .csv or .json.</source>
      <translation>报告文件名须以 .html、.md、.csv 或 .json 结尾。</translation>
    </message>
    <message>
      <source>The name {name} cannot be used in the kernel's C++.</source>
      <translation>名称 {name} 不能用于 Kernel 的 C++ 代码。</translation>
    </message>
    <message>
      <source>The name {name} is taken.</source>
      <translation>名称 {name} 已被占用。</translation>
    </message>
    <message>
      <source>The names and the kinds of its ports differ in number.</source>
      <translation>其端口的名称与类别数量不一致。</translation>
    </message>
    <message>
      <source>The names are {choices}.</source>
      <translation>可用名称：{choices}。</translation>
    </message>
    <message>
      <source>The nearest known name is {name}.</source>
      <translation>最接近的已知名称是 {name}。</translation>
    </message>
    <message>
      <source>The nearest known name is {real}.</source>
      <translation>最接近的已知名称是 {real}。</translation>
    </message>
    <message>
      <source>The new value of {key} replaces “{text}”.</source>
      <translation>{key} 的新值替换了“{text}”。</translation>
    </message>
    <message>
      <source>The nodes of this layer differ from the baseline's. Gone: {gone}. New: {new}.</source>
      <translation>此层的节点与基线不同。减少：{gone}。新增：{new}。</translation>
    </message>
    <message>
      <source>The nodes on the clipboard are damaged, or come from another version.</source>
      <translation>剪贴板中的节点已损坏，或来自其他版本。</translation>
    </message>
    <message>
      <source>The number does not fit in a 64-bit integer.</source>
      <translation>该数字超出 64 位整数的范围。</translation>
    </message>
    <message>
      <source>The number of layers and the source references are yours to give.</source>
      <translation>层数和源码引用需要您来提供。</translation>
    </message>
    <message>
      <source>The number of layers in the model (architecture.num_main_layers).</source>
      <translation>模型的层数（architecture.num_main_layers）。</translation>
    </message>
    <message>
      <source>The number of layers is not given. A capture cannot tell it.</source>
      <translation>未给出层数，而采集数据无法提供此信息。</translation>
    </message>
    <message>
      <source>The number of pieces depends on a symbol. Use chunk, or list the sizes.</source>
      <translation>段数取决于符号。请使用 chunk，或列出各段的大小。</translation>
    </message>
    <message>
      <source>The number {value} is too large here.</source>
      <translation>数字 {value} 在此处过大。</translation>
    </message>
    <message>
      <source>The offset</source>
      <translation>偏移</translation>
    </message>
    <message>
      <source>The only values are on and off, in lower case.</source>
      <translation>值只能是小写的 on 或 off。</translation>
    </message>
    <message>
      <source>The optimisation options are not written.</source>
      <translation>优化选项不会写入。</translation>
    </message>
    <message>
      <source>The options file “{path}” is not loaded, so its effect is not shown. Import it.</source>
      <translation>选项文件“{path}”尚未加载，因此未显示其效果。请导入该文件。</translation>
    </message>
    <message>
      <source>The order of a polynomial must be at most {most}.</source>
      <translation>多项式的阶数不能超过 {most}。</translation>
    </message>
    <message>
      <source>The order of nodes: 0 BFS, 1 DFS, 2 reverse DFS, 3 stable reverse DFS.</source>
      <translation>节点排序方式：0 BFS，1 DFS，2 逆序 DFS，3 稳定逆序 DFS。</translation>
    </message>
    <message>
      <source>The outputs of {op} have no known names.</source>
      <translation>{op} 的各输出没有已知的名称。</translation>
    </message>
    <message>
      <source>The pasted nodes take this graph's sizes of {axes}.</source>
      <translation>粘贴的节点将采用本图中 {axes} 的大小。</translation>
    </message>
    <message>
      <source>The pasted nodes take this graph's sizes. These may or may not depend on them.</source>
      <translation>粘贴的节点将采用这张图的大小。以下各项可能取决于这些大小，也可能无关。</translation>
    </message>
    <message>
      <source>The pasted text was not read.</source>
      <translation>未能读取粘贴的文本。</translation>
    </message>
    <message>
      <source>The pieces add up to {total}, but the dim has {size}.</source>
      <translation>各段之和为 {total}，但该维度的大小为 {size}。</translation>
    </message>
    <message>
      <source>The pieces {pieces} add up to {sum}, but the input has {whole} along {axis}.</source>
      <translation>各分段 {pieces} 之和为 {sum}，但输入在 {axis} 上为 {whole}。</translation>
    </message>
    <message>
      <source>The precision is set.</source>
      <translation>精度已设置。</translation>
    </message>
    <message>
      <source>The priority of “{name}” must be a whole number in {value}.</source>
      <translation>“{name}”的优先级必须是 {value} 范围内的整数。</translation>
    </message>
    <message>
      <source>The profile and its breakdown are not written.</source>
      <translation>性能数据及其拆解不会写入。</translation>
    </message>
    <message>
      <source>The reduced axis {axis} has repeat {repeat}. A reduction takes the whole axis, and leaves 1.</source>
      <translation>归约轴 {axis} 的重复数为 {repeat}。归约作用于整个轴，结果的重复数应为 1。</translation>
    </message>
    <message>
      <source>The reduced axis {axis} has stride {stride}. The toolchain reduces only axes whose stride is 0.</source>
      <translation>归约轴 {axis} 的步长为 {stride}。工具链只归约步长为 0 的轴。</translation>
    </message>
    <message>
      <source>The refresh from a fusion configuration sets it to {value}.</source>
      <translation>根据融合配置刷新时将其设为 {value}。</translation>
    </message>
    <message>
      <source>The release of the toolchain that ops are checked against</source>
      <translation>用于检查算子的工具链版本</translation>
    </message>
    <message>
      <source>The repeat count of operator {index} cannot be used.</source>
      <translation>算子 {index} 的重复次数无效。</translation>
    </message>
    <message>
      <source>The repeat on {axis}</source>
      <translation>{axis} 上的重复数</translation>
    </message>
    <message>
      <source>The rest of the imported script is not part of this form.</source>
      <translation>导入脚本的其余部分不属于此形式。</translation>
    </message>
    <message>
      <source>The rows to show</source>
      <translation>要显示的行</translation>
    </message>
    <message>
      <source>The rows were not in time order, as after sorting in a spreadsheet. They are now.</source>
      <translation>各行未按时间排序（例如在电子表格中排过序），现已恢复为时间顺序。</translation>
    </message>
    <message>
      <source>The rule is longer than the limit of {limit} characters.</source>
      <translation>规则超过 {limit} 个字符的上限。</translation>
    </message>
    <message>
      <source>The rule needs a "dtype" list with one code per output.</source>
      <translation>规则需要 "dtype" 列表，每个输出对应一个编码。</translation>
    </message>
    <message>
      <source>The rule reads {name} from element {position} of input {index}, for which there is no data.</source>
      <translation>规则从输入 {index} 的元素 {position} 读取 {name}，但该元素没有数据。</translation>
    </message>
    <message>
      <source>The rule reads {name} from input {index}, which is absent.</source>
      <translation>规则从输入 {index} 读取 {name}，但该输入不存在。</translation>
    </message>
    <message>
      <source>The rule sets no shape. List the outputs under "outputs".</source>
      <translation>规则未设置形状。请在 "outputs" 下列出各输出。</translation>
    </message>
    <message>
      <source>The rules of custom ops are not written.</source>
      <translation>自定义算子的规则不会写入。</translation>
    </message>
    <message>
      <source>The runtime entries differ from the baseline's. Gone: {gone}. New: {new}.</source>
      <translation>运行时条目与基线不同。减少：{gone}。新增：{new}。</translation>
    </message>
    <message>
      <source>The scope is the full model, but no evidence is given.</source>
      <translation>范围为完整模型，但未给出依据。</translation>
    </message>
    <message>
      <source>The scope is the full model, but only {seen} of {count} layers ran.</source>
      <translation>范围为完整模型，但 {count} 层中只运行了 {seen} 层。</translation>
    </message>
    <message>
      <source>The scopes are global, session and graph, each an object.</source>
      <translation>作用域为 global、session 和 graph，各为一个对象。</translation>
    </message>
    <message>
      <source>The script builds no graph: it never calls ascir.HintGraph.</source>
      <translation>脚本没有构建任何图：它从未调用 ascir.HintGraph。</translation>
    </message>
    <message>
      <source>The script computes {names}, which this form cannot do.</source>
      <translation>脚本在运行时计算 {names}，此形式无法做到。</translation>
    </message>
    <message>
      <source>The script does not say what feeds {name}, so an input is left loose.</source>
      <translation>脚本未说明 {name} 的输入来源，因此有一个输入未连接。</translation>
    </message>
    <message>
      <source>The script fails on {soc}</source>
      <translation>脚本在 {soc} 上会失败</translation>
    </message>
    <message>
      <source>The script is larger than the limit of {size} MiB.</source>
      <translation>脚本超过 {size} MiB 的上限。</translation>
    </message>
    <message>
      <source>The script is nested too deeply.</source>
      <translation>脚本嵌套过深。</translation>
    </message>
    <message>
      <source>The script is still going after {limit} steps. Look for a loop that never ends.</source>
      <translation>脚本在 {limit} 步后仍未结束。请检查是否有死循环。</translation>
    </message>
    <message>
      <source>The script raises an error here.</source>
      <translation>脚本在此处抛出异常。</translation>
    </message>
    <message>
      <source>The script that these options came from is not on this computer. What it computes is not shown.</source>
      <translation>这些选项来自的脚本不在本机上，因此不显示脚本计算出的值。</translation>
    </message>
    <message>
      <source>The script's mode is “{mode}”. torchair hands these options to the graph engine only in mode {needed}.</source>
      <translation>脚本的模式是“{mode}”。torchair 只在 {needed} 模式下把这些选项交给图引擎。</translation>
    </message>
    <message>
      <source>The search has ended</source>
      <translation>查找已结束</translation>
    </message>
    <message>
      <source>The section {name} is damaged: {reason}.</source>
      <translation>{name} 段已损坏：{reason}。</translation>
    </message>
    <message>
      <source>The selected kernels are taken as one instance of a layer. The others are found for you.</source>
      <translation>所选 Kernel 将作为某个层的一个实例，其余实例会自动找出。</translation>
    </message>
    <message>
      <source>The settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>The settings have errors, which are exported as they are.</source>
      <translation>设置中有错误，将按原样导出。</translation>
    </message>
    <message>
      <source>The settings hold a character that is not valid Unicode.</source>
      <translation>设置中含有无效的 Unicode 字符。</translation>
    </message>
    <message>
      <source>The shape at compile time</source>
      <translation>编译期的形状</translation>
    </message>
    <message>
      <source>The shape of the indices replaces one axis of the table.</source>
      <translation>索引的形状会替换源张量的一个轴。</translation>
    </message>
    <message>
      <source>The shapes {shapes} cannot be joined: they must agree in all other dims.</source>
      <translation>形状 {shapes} 无法拼接：其他维度必须全部相同。</translation>
    </message>
    <message>
      <source>The shapes {shapes} do not broadcast.</source>
      <translation>形状 {shapes} 无法相互广播。</translation>
    </message>
    <message>
      <source>The size of {axis}</source>
      <translation>{axis} 的大小</translation>
    </message>
    <message>
      <source>The size {size} cannot be written in this language.</source>
      <translation>大小 {size} 无法用此语言表示。</translation>
    </message>
    <message>
      <source>The sizes are {sizes}.</source>
      <translation>当前大小为 {sizes}。</translation>
    </message>
    <message>
      <source>The sizes of {name} cannot be computed. Fix its error first.</source>
      <translation>无法计算 {name} 的大小。请先修复它的错误。</translation>
    </message>
    <message>
      <source>The stage to compare with cannot be read. {cause}</source>
      <translation>无法读取用于比较的阶段。{cause}</translation>
    </message>
    <message>
      <source>The stages differ from the baseline's. Gone: {gone}. New: {new}.</source>
      <translation>阶段与基线不同。减少：{gone}。新增：{new}。</translation>
    </message>
    <message>
      <source>The start time “{value}” is not a number. Wall and busy times that need it are withheld.</source>
      <translation>开始时间“{value}”不是数字。依赖它的总时长和忙碌时长将不显示。</translation>
    </message>
    <message>
      <source>The step is {time} ({share}) faster: compute {compute}, communication {exposed}, idle {idle}.</source>
      <translation>Step 快了 {time}（{share}）：计算 {compute}，通信 {exposed}，空闲 {idle}。</translation>
    </message>
    <message>
      <source>The step is {time} ({share}) slower: compute {compute}, communication {exposed}, idle {idle}.</source>
      <translation>Step 慢了 {time}（{share}）：计算 {compute}，通信 {exposed}，空闲 {idle}。</translation>
    </message>
    <message>
      <source>The step of a slice cannot be 0.</source>
      <translation>切片的步长不能为 0。</translation>
    </message>
    <message>
      <source>The step spends its time differently: compute {compute}, communication {exposed}, idle {idle}. The total is within 1%.</source>
      <translation>Step 的时间分配不同：计算 {compute}，通信 {exposed}，空闲 {idle}。总时长相差不到 1%。</translation>
    </message>
    <message>
      <source>The step takes the same time, to within 1%.</source>
      <translation>Step 耗时基本相同，差异在 1% 以内。</translation>
    </message>
    <message>
      <source>The steps differ in their kernels. Step {step} is of the commonest kind.</source>
      <translation>各 Step 的 Kernel 不尽相同。Step {step} 属于最常见的一类。</translation>
    </message>
    <message>
      <source>The stride on {axis}</source>
      <translation>{axis} 上的步长</translation>
    </message>
    <message>
      <source>The string {text} is not UTF-8 text.</source>
      <translation>字符串 {text} 不是 UTF-8 文本。</translation>
    </message>
    <message>
      <source>The suffix chooses the format. Use one of: {suffixes}.</source>
      <translation>格式由后缀决定。请使用以下之一：{suffixes}。</translation>
    </message>
    <message>
      <source>The switch string has an empty entry.</source>
      <translation>开关字符串中有空条目。</translation>
    </message>
    <message>
      <source>The switch string holds a null character, which no command can be given.</source>
      <translation>开关字符串含有空字符，无法传给命令。</translation>
    </message>
    <message>
      <source>The switch string is left out, as it has no effect under {front_end}.</source>
      <translation>已省略开关字符串，因为它在 {front_end} 下不起作用。</translation>
    </message>
    <message>
      <source>The switch string sets it to {value}, but {detail} never hands that string to a compile.</source>
      <translation>开关字符串将其设为 {value}，但 {detail} 从不把该字符串交给编译。</translation>
    </message>
    <message>
      <source>The switch string sets it to {value}.</source>
      <translation>开关字符串将其设为 {value}。</translation>
    </message>
    <message>
      <source>The table and the indices share an axis, so the result lies on {axes}. Give each its own axes.</source>
      <translation>源张量与索引共用了轴，导致结果的轴为 {axes}。请为两者使用不同的轴。</translation>
    </message>
    <message>
      <source>The table is {table} and the indices {index}. Their ranks must be equal.</source>
      <translation>源张量为 {table}，索引为 {index}。两者的维数必须相等。</translation>
    </message>
    <message>
      <source>The temporary folder has no room to unpack this archive.</source>
      <translation>临时文件夹空间不足，无法解压此压缩包。</translation>
    </message>
    <message>
      <source>The text ends with a node that nothing reads. Check that it was copied to its end.</source>
      <translation>文本末尾的节点未被任何节点读取。请检查是否复制完整。</translation>
    </message>
    <message>
      <source>The tiling solver.</source>
      <translation>Tiling 求解器。</translation>
    </message>
    <message>
      <source>The time in which no kernel runs changed by {time}.</source>
      <translation>没有 Kernel 运行的时间变化了 {time}。</translation>
    </message>
    <message>
      <source>The times of one capture are not known.</source>
      <translation>其中一份采集数据的时间未知。</translation>
    </message>
    <message>
      <source>The tool that hands these settings to the engine</source>
      <translation>将这些设置传给引擎的工具</translation>
    </message>
    <message>
      <source>The toolchain cannot read back a decimal this large or small. Write a fraction.</source>
      <translation>工具链无法回读过大或过小的小数。请写成分数。</translation>
    </message>
    <message>
      <source>The toolchain cannot read the expression {text}.</source>
      <translation>工具链无法读取表达式 {text}。</translation>
    </message>
    <message>
      <source>The toolchain cannot take a name or a text with a null character in it.</source>
      <translation>工具链不接受含空字符的名称或文本。</translation>
    </message>
    <message>
      <source>The toolchain refuses y.offset. It was read as attr.ir_attr.offset, which an export writes.</source>
      <translation>工具链不接受 y.offset。已按 attr.ir_attr.offset 读取，导出时也将写成后者。</translation>
    </message>
    <message>
      <source>The top-level keys differ from the baseline's. Gone: {gone}. New: {new}.</source>
      <translation>顶层键与基线不同。减少：{gone}。新增：{new}。</translation>
    </message>
    <message>
      <source>The two have the same effect.</source>
      <translation>两者效果相同。</translation>
    </message>
    <message>
      <source>The two steps run very different kernels, so their parts may not correspond.</source>
      <translation>两个 Step 运行的 Kernel 差别很大，各部分未必能一一对应。</translation>
    </message>
    <message>
      <source>The type {type} is not declared.</source>
      <translation>类型 {type} 未声明。</translation>
    </message>
    <message>
      <source>The unified buffer's share in that trade, in percent.</source>
      <translation>该权衡中 UB 的占比（百分数）。</translation>
    </message>
    <message>
      <source>The value given is not valid, so it has its default.</source>
      <translation>给定的值无效，因此取默认值。</translation>
    </message>
    <message>
      <source>The value goes from {wide} to {narrow} and on to {dtype}, which only loses precision.</source>
      <translation>该值从 {wide} 转为 {narrow}，再转为 {dtype}，这只会损失精度。</translation>
    </message>
    <message>
      <source>The value must be exactly one of {values}.</source>
      <translation>值只能是 {values} 之一。</translation>
    </message>
    <message>
      <source>The value of {name} is {value}, but the toolchain takes only a number.</source>
      <translation>{name} 的值是 {value}，但工具链只接受数字。</translation>
    </message>
    <message>
      <source>The value of “{name}” must be a string in quotes, not {value}.</source>
      <translation>“{name}”的值必须是带引号的字符串，而不是 {value}。</translation>
    </message>
    <message>
      <source>The value of “{name}” must be a string in quotes.</source>
      <translation>“{name}”的值必须是带引号的字符串。</translation>
    </message>
    <message>
      <source>The value of “{name}” must be on or off, alone on its line, not “{value}”.</source>
      <translation>“{name}”的值必须是 on 或 off，且行内不能再有其他内容，而不是“{value}”。</translation>
    </message>
    <message>
      <source>The value of “{name}” must be on or off, not “{value}”.</source>
      <translation>“{name}”的值必须是 on 或 off，而不是“{value}”。</translation>
    </message>
    <message>
      <source>The variable {detail} sets it to “{value}”.</source>
      <translation>环境变量 {detail} 将其设为“{value}”。</translation>
    </message>
    <message>
      <source>The variables hold no level, option or pass switch. Export those in another form.</source>
      <translation>环境变量不包含级别、选项和 Pass 开关。请用其他形式导出这些内容。</translation>
    </message>
    <message>
      <source>The wait time “{value}” is not a number. Total costs that need it are withheld.</source>
      <translation>等待时间“{value}”不是数字。依赖它的总开销将不显示。</translation>
    </message>
    <message>
      <source>The window needs a library that is missing: {cause}. Install the package that has it. On Debian and Ubuntu, sh packaging/start.sh installs all that Qt needs.</source>
      <translation>缺少窗口所需的库：{cause}。请安装提供该库的软件包。在 Debian 和 Ubuntu 上，sh packaging/start.sh 会安装 Qt 的全部依赖。</translation>
    </message>
    <message>
      <source>The work cannot be restored. It is kept in {path}.</source>
      <translation>无法恢复这些工作，副本保留在 {path}。</translation>
    </message>
    <message>
      <source>The {inner} scope's switch string replaces the {outer} scope's, so “{text}” has no effect.</source>
      <translation>{inner} 作用域的开关字符串会替换 {outer} 作用域的，因此“{text}”不生效。</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>There</source>
      <translation>对方</translation>
    </message>
    <message>
      <source>There are no dumps in this folder. Look for one that holds files called {names}.</source>
      <translation>此文件夹中没有 Dump。请查找含有 {names} 文件的文件夹。</translation>
    </message>
    <message>
      <source>There are no kernels for rank {rank}. These ranks have them: {known}</source>
      <translation>Rank {rank} 没有 Kernel 数据。有数据的 Rank：{known}</translation>
    </message>
    <message>
      <source>There are no kernels to report on.</source>
      <translation>没有可生成报告的 Kernel。</translation>
    </message>
    <message>
      <source>There are no layer groups.</source>
      <translation>没有层分组。</translation>
    </message>
    <message>
      <source>There are no stages yet. Compile first.</source>
      <translation>还没有阶段。请先编译。</translation>
    </message>
    <message>
      <source>There are {count} more in the list.</source>
      <translation>列表中另有 {count} 项。</translation>
    </message>
    <message>
      <source>There is a piece called {name} already. Choose another name.</source>
      <translation>已有名为 {name} 的组合。请换一个名称。</translation>
    </message>
    <message>
      <source>There is already an op named {name}.</source>
      <translation>已有名为 {name} 的算子。</translation>
    </message>
    <message>
      <source>There is no atc command and no autofuse variable here.</source>
      <translation>此处没有 atc 命令，也没有自动融合环境变量。</translation>
    </message>
    <message>
      <source>There is no axis called {name}. The axes are: {names}.</source>
      <translation>没有名为 {name} 的轴。现有的轴：{names}。</translation>
    </message>
    <message>
      <source>There is no call {number}: the script has {count}.</source>
      <translation>没有第 {number} 次调用：脚本中共有 {count} 次。</translation>
    </message>
    <message>
      <source>There is no chain {number}. This step has {count}.</source>
      <translation>没有第 {number} 条链。此 Step 共有 {count} 条。</translation>
    </message>
    <message>
      <source>There is no device {device}. The devices are: {known}</source>
      <translation>没有设备 {device}。现有设备：{known}</translation>
    </message>
    <message>
      <source>There is no dim {dim} among {count}.</source>
      <translation>{count} 个维度中没有第 {dim} 维。</translation>
    </message>
    <message>
      <source>There is no display to open the window on. Run it on a desktop, or log in with ssh -X. Every other command works without one: see ascstudio --help.</source>
      <translation>没有可用于打开窗口的显示环境。请在桌面上运行，或用 ssh -X 登录。其他命令均无需显示环境，参见 ascstudio --help。</translation>
    </message>
    <message>
      <source>There is no element {position}: there are {count}.</source>
      <translation>没有第 {position} 个元素：一共只有 {count} 个。</translation>
    </message>
    <message>
      <source>There is no function “{name}”. A rule has Div, Floor, Ceil, Pow and Mod.</source>
      <translation>没有函数“{name}”。规则中可用 Div、Floor、Ceil、Pow 和 Mod。</translation>
    </message>
    <message>
      <source>There is no function “{name}”. Use * or one of {known}.</source>
      <translation>没有函数“{name}”。请使用 * 或 {known} 之一。</translation>
    </message>
    <message>
      <source>There is no graph called {name}. The graphs are: {names}.</source>
      <translation>没有名为 {name} 的图。现有的图：{names}。</translation>
    </message>
    <message>
      <source>There is no input array here.</source>
      <translation>此处没有输入数组。</translation>
    </message>
    <message>
      <source>There is no input called {name}. The inputs are: {names}.</source>
      <translation>没有名为 {name} 的输入。现有输入：{names}。</translation>
    </message>
    <message>
      <source>There is no mode {mode} here.</source>
      <translation>此处没有 {mode} 模式。</translation>
    </message>
    <message>
      <source>There is no output array here.</source>
      <translation>这里没有输出数组。</translation>
    </message>
    <message>
      <source>There is no output called {name}. The outputs are: {names}.</source>
      <translation>没有名为 {name} 的输出。现有的输出：{names}。</translation>
    </message>
    <message>
      <source>There is no program called {program}.</source>
      <translation>没有名为 {program} 的程序。</translation>
    </message>
    <message>
      <source>There is no sample value for {names}. Give each a size, such as {first}=32.</source>
      <translation>{names} 没有示例值。请逐一指定大小，例如 {first}=32。</translation>
    </message>
    <message>
      <source>There is no step {step}. The steps are: {known}</source>
      <translation>没有 Step {step}。现有 Step：{known}</translation>
    </message>
    <message>
      <source>There is no symbol called {name}. The symbols are: {names}.</source>
      <translation>没有名为 {name} 的符号。现有符号：{names}。</translation>
    </message>
    <message>
      <source>There is nothing to import: the text is empty.</source>
      <translation>文本为空，没有可导入的内容。</translation>
    </message>
    <message>
      <source>There is nothing to schedule here. Open a kernel that has nodes.</source>
      <translation>这里没有可调度的内容。请打开一个含有节点的 Kernel。</translation>
    </message>
    <message>
      <source>There is nothing to search: no pass that took effect may be turned off.</source>
      <translation>没有可查找的内容：生效的 Pass 都不能关闭。</translation>
    </message>
    <message>
      <source>There: {name}</source>
      <translation>对方：{name}</translation>
    </message>
    <message>
      <source>These are counts, not predicted times.</source>
      <translation>这些是计数，不是预测耗时。</translation>
    </message>
    <message>
      <source>These are too many indices for {shape}.</source>
      <translation>对 {shape} 而言索引过多。</translation>
    </message>
    <message>
      <source>These fields have no known number, so they are left out: {names}. A .pbtxt file keeps them.</source>
      <translation>以下字段的编号未知，已省略：{names}。.pbtxt 文件可保留它们。</translation>
    </message>
    <message>
      <source>These graphs are not written: {names}.</source>
      <translation>以下图不会写入：{names}。</translation>
    </message>
    <message>
      <source>These graphs have no counterpart and were not compared: {names}.</source>
      <translation>以下图没有对应项，因此未比较：{names}。</translation>
    </message>
    <message>
      <source>These look like the dumps of a failed compile, which show each graph as it was at the failure, whatever the stage is called.</source>
      <translation>这些似乎是编译失败时的 Dump：无论阶段名称为何，显示的都是各图在失败时的状态。</translation>
    </message>
    <message>
      <source>These names are never defined, and were taken as size symbols: {names}.</source>
      <translation>以下名称从未定义，已视为大小符号：{names}。</translation>
    </message>
    <message>
      <source>These names would break the kernel, and are written differently: {names}.</source>
      <translation>这些名称会破坏 Kernel，已改写为：{names}。</translation>
    </message>
    <message>
      <source>These parts were detected. To refine them, select kernels and assign them to a part.</source>
      <translation>这些模块是自动识别的。如需细化，请选择 Kernel 并分配给模块。</translation>
    </message>
    <message>
      <source>These repeat numbers occur twice: {numbers}.</source>
      <translation>以下重复序号出现了两次：{numbers}。</translation>
    </message>
    <message>
      <source>These settings cannot be tested</source>
      <translation>无法测试这些设置</translation>
    </message>
    <message>
      <source>These values are stale: something changed after the run. Press Run.</source>
      <translation>运行后有改动，这些数值已过期。请点击“运行”。</translation>
    </message>
    <message>
      <source>They differ at {sizes}.</source>
      <translation>当 {sizes} 时两者不同。</translation>
    </message>
    <message>
      <source>They may differ.</source>
      <translation>两者可能不同。</translation>
    </message>
    <message>
      <source>This C++ builds no AscGraph.</source>
      <translation>这段 C++ 没有构建 AscGraph。</translation>
    </message>
    <message>
      <source>This C++ cannot be evaluated: {text}</source>
      <translation>无法对这段 C++ 求值：{text}</translation>
    </message>
    <message>
      <source>This C++ cannot wrap one graph in another. Export each inner graph by itself.</source>
      <translation>这种 C++ 不能把一个图包在另一个图中。请分别导出每个内部图。</translation>
    </message>
    <message>
      <source>This C++ makes no fused graphs, so this is {name} alone.</source>
      <translation>这种 C++ 不能构建融合图，因此只写出 {name}。</translation>
    </message>
    <message>
      <source>This SoC has no Split.</source>
      <translation>此 SoC 没有 Split。</translation>
    </message>
    <message>
      <source>This already exists, and what it holds would be lost.</source>
      <translation>目标已存在，其中的内容会丢失。</translation>
    </message>
    <message>
      <source>This assigns a pointer, so no {name} is copied. Write * on both sides.</source>
      <translation>这里赋值的是指针，不会复制 {name}。请在两边都写上 *。</translation>
    </message>
    <message>
      <source>This binary file is cut short, or is not an AscGraphDef.</source>
      <translation>此二进制文件不完整，或不是 AscGraphDef。</translation>
    </message>
    <message>
      <source>This binary file is damaged, or of a kind that Asc Studio does not read.</source>
      <translation>此二进制文件已损坏，或属于 Asc Studio 不读取的类型。</translation>
    </message>
    <message>
      <source>This bracket closes no block. The start of the text may be missing.</source>
      <translation>此括号没有对应的块。文本开头可能缺失。</translation>
    </message>
    <message>
      <source>This bracket closes nothing.</source>
      <translation>此括号没有对应的左括号。</translation>
    </message>
    <message>
      <source>This bracket is never closed.</source>
      <translation>此括号未闭合。</translation>
    </message>
    <message>
      <source>This capture has no usable start times.</source>
      <translation>此采集数据没有可用的开始时间。</translation>
    </message>
    <message>
      <source>This code cannot state a schedule, so it builds the graph without it.</source>
      <translation>这种代码无法表达调度，因此构建的是不带调度的图。</translation>
    </message>
    <message>
      <source>This config is of generation 1. Its layers were matched to the kernels to find each one's owner.</source>
      <translation>此配置为第 1 代。已将其各层与 Kernel 匹配，以确定每个 Kernel 的归属。</translation>
    </message>
    <message>
      <source>This copy of unsaved work is damaged.</source>
      <translation>此未保存工作的副本已损坏。</translation>
    </message>
    <message>
      <source>This database holds no kernels. Bring ascend_pytorch_profiler*.db or msprof*.db.</source>
      <translation>此数据库中没有 Kernel。请提供 ascend_pytorch_profiler*.db 或 msprof*.db。</translation>
    </message>
    <message>
      <source>This database holds the profiler's totals but no kernels. Open its folder instead.</source>
      <translation>此数据库只有 Profiler 的汇总，没有 Kernel。请改为打开其所在文件夹。</translation>
    </message>
    <message>
      <source>This depends on a tensor's values, but a kernel takes one path for all. Use where.</source>
      <translation>这取决于张量的数值，但 Kernel 对所有元素只走一条路径。请使用 where。</translation>
    </message>
    <message>
      <source>This depends on the size {size}, which is not known yet. Make it a number.</source>
      <translation>这取决于大小 {size}，而它尚未确定。请将它改为数字。</translation>
    </message>
    <message>
      <source>This did not work: {settings}</source>
      <translation>以下设置未能生效：{settings}</translation>
    </message>
    <message>
      <source>This divides by zero.</source>
      <translation>除数为零。</translation>
    </message>
    <message>
      <source>This document holds the command without its script, so variables are quoted. Import it again.</source>
      <translation>此文档只保存了命令而没有脚本，因此变量被加上了引号。请重新导入。</translation>
    </message>
    <message>
      <source>This file holds no times, so only coverage can be shown.</source>
      <translation>此文件不含时间，只能显示覆盖率。</translation>
    </message>
    <message>
      <source>This file is an input. Choose another name for the output.</source>
      <translation>此文件是输入文件。请为输出另选名称。</translation>
    </message>
    <message>
      <source>This folder holds more than {count} files, or more than {depth} levels. Choose one nearer the dumps.</source>
      <translation>此文件夹的文件超过 {count} 个，或层级超过 {depth} 层。请选择更接近 Dump 文件的文件夹。</translation>
    </message>
    <message>
      <source>This folder holds no kernel_details.csv, op_summary*.csv, raw_ops*.json or profiler database.</source>
      <translation>此文件夹中没有 kernel_details.csv、op_summary*.csv、raw_ops*.json 或 Profiler 数据库。</translation>
    </message>
    <message>
      <source>This folder holds no scheduled candidate: no stage AutoFuseAfterOptimize.</source>
      <translation>此文件夹中没有调度候选：缺少 AutoFuseAfterOptimize 阶段。</translation>
    </message>
    <message>
      <source>This folder holds several captures. Open one of them: {names}</source>
      <translation>此文件夹中有多份采集数据。请打开其中之一：{names}</translation>
    </message>
    <message>
      <source>This folder holds the profiler's totals but no kernels. Bring its kernel_details.csv too.</source>
      <translation>此文件夹只有 Profiler 的汇总，没有 Kernel。请同时提供 kernel_details.csv。</translation>
    </message>
    <message>
      <source>This form cannot hold the autofuse variables. Export them on their own.</source>
      <translation>此形式无法包含自动融合环境变量。请单独导出。</translation>
    </message>
    <message>
      <source>This gives an empty tensor, {shape}, which no kernel can hold.</source>
      <translation>这会得到空张量 {shape}，Kernel 无法容纳。</translation>
    </message>
    <message>
      <source>This graph cannot be written in this form. {reason}</source>
      <translation>此图无法写成该形式。{reason}</translation>
    </message>
    <message>
      <source>This graph has no axes. Add one with +.</source>
      <translation>此图没有轴。点击 + 添加。</translation>
    </message>
    <message>
      <source>This graph has no formula yet. {reason}</source>
      <translation>此图还没有公式。{reason}</translation>
    </message>
    <message>
      <source>This graph has no schedule. Compile it, and give a stage AutoFuseAfterOptimize.</source>
      <translation>此图没有调度。请先编译，再提供 AutoFuseAfterOptimize 阶段的文件。</translation>
    </message>
    <message>
      <source>This graph is empty</source>
      <translation>此图为空</translation>
    </message>
    <message>
      <source>This graph needs whole rows on chip. The compiler can do that only if the first loop is not reduced, and at most three loops remain after merging.</source>
      <translation>该图需要整行驻留片上。只有第一个循环轴未被归约，且合轴后至多剩三个循环轴时，编译器才能做到。</translation>
    </message>
    <message>
      <source>This graph was not read from a file.</source>
      <translation>此图不是从文件读取的。</translation>
    </message>
    <message>
      <source>This happens at {sizes}.</source>
      <translation>当 {sizes} 时会出现此情况。</translation>
    </message>
    <message>
      <source>This has the effect that the panel shows.</source>
      <translation>导出内容的效果与面板所示一致。</translation>
    </message>
    <message>
      <source>This holds NumPy arrays. Open a graph, and give the arrays to it as the inputs of a run.</source>
      <translation>这个文件保存的是 NumPy 数组。请先打开一个图，再把这些数组作为运行的输入。</translation>
    </message>
    <message>
      <source>This input of {name} is already wired, so the second wire is not made.</source>
      <translation>{name} 的这个输入已有连线，因此第二条连线不会建立。</translation>
    </message>
    <message>
      <source>This instance lists no kernels.</source>
      <translation>此实例未列出任何 Kernel。</translation>
    </message>
    <message>
      <source>This is a PyTorch checkpoint. Bring the asc_graph.py that torch.compile writes for a kernel.</source>
      <translation>这是 PyTorch 检查点。请使用 torch.compile 为内核生成的 asc_graph.py。</translation>
    </message>
    <message>
      <source>This is a binary ONNX model, which holds no Asc graph. Compile it with DUMP_GE_GRAPH=1, and open the ge_onnx_*.pbtxt or ge_proto_*.txt files that this writes.</source>
      <translation>这是二进制 ONNX 模型，其中没有 Asc 图。请设置 DUMP_GE_GRAPH=1 编译它，然后打开生成的 ge_onnx_*.pbtxt 或 ge_proto_*.txt 文件。</translation>
    </message>
    <message>
      <source>This is a compiled .om model. Compile it again with DUMP_GE_GRAPH=1, and open the dump folder.</source>
      <translation>这是编译好的 .om 模型。请设置 DUMP_GE_GRAPH=1 重新编译，然后打开 dump 文件夹。</translation>
    </message>
    <message>
      <source>This is a folder. Name a file in it, or open the folder in the window.</source>
      <translation>这是文件夹。请指定其中的文件，或在窗口中打开该文件夹。</translation>
    </message>
    <message>
      <source>This is a graph of the graph engine, not an Asc graph. It cannot be run or counted.</source>
      <translation>这是图引擎的图，不是 Asc 图，无法运行或统计。</translation>
    </message>
    <message>
      <source>This is a job of {count} ranks. Rank {rank} is shown. These ranks have kernels: {known}.</source>
      <translation>这是一个有 {count} 个 Rank 的任务，当前显示 Rank {rank}。有 Kernel 数据的 Rank：{known}。</translation>
    </message>
    <message>
      <source>This is a picture or a PDF. Bring the file that it shows.</source>
      <translation>这是图片或 PDF。请使用其中所示的文件本身。</translation>
    </message>
    <message>
      <source>This is a spreadsheet or an office document. Save a table as CSV, or bring the profiler's own CSV file.</source>
      <translation>这是电子表格或办公文档。请把表格另存为 CSV，或使用性能分析工具自己的 CSV 文件。</translation>
    </message>
    <message>
      <source>This is an ONNX model, not a dump of the graph engine. It holds no Asc graph.</source>
      <translation>这是 ONNX 模型，不是图引擎的 Dump，其中没有 Asc 图。</translation>
    </message>
    <message>
      <source>This is an SQLite database. If a profiler wrote it, open its output folder or its kernel_details.csv.</source>
      <translation>这是 SQLite 数据库。如果它来自性能分析工具，请打开其输出文件夹或 kernel_details.csv。</translation>
    </message>
    <message>
      <source>This is an archive. Unpack it, and open a file or a folder from it.</source>
      <translation>这是压缩包。请先解压，再打开其中的文件或文件夹。</translation>
    </message>
    <message>
      <source>This is an estimate: the graph has no memory plan, and temporary buffers are not counted.</source>
      <translation>这是估算值：此图没有内存规划，且未计入临时缓冲区。</translation>
    </message>
    <message>
      <source>This is compiled code. Bring the source or the dump that it was made from.</source>
      <translation>这是编译后的代码。请使用生成它的源代码或 dump。</translation>
    </message>
    <message>
      <source>This is from an unofficial copy of its 2022 source.</source>
      <translation>此说明依据其 2022 年源码的非官方副本。</translation>
    </message>
    <message>
      <source>This is not UTF-8 text. Save it as UTF-8 and try again.</source>
      <translation>这不是 UTF-8 文本。请另存为 UTF-8 后重试。</translation>
    </message>
    <message>
      <source>This is not a NumPy file of numbers, or it is damaged.</source>
      <translation>这不是数值型 NumPy 文件，或文件已损坏。</translation>
    </message>
    <message>
      <source>This is not a Python script: it holds characters that are not text.</source>
      <translation>这不是 Python 脚本：其中含有非文本字符。</translation>
    </message>
    <message>
      <source>This is not a file that can be written.</source>
      <translation>这不是可写入的文件。</translation>
    </message>
    <message>
      <source>This is not a fusion result: it has no graph_fusion or ub_fusion section.</source>
      <translation>这不是融合结果：其中没有 graph_fusion 或 ub_fusion 段。</translation>
    </message>
    <message>
      <source>This is not a graph file, or it is cut short. Asc Studio reads .ascg, AscGraphDef, pyautofuse scripts, C++ that builds graphs, text dumps, ONNX text, ge_proto text and the JSON envelope.</source>
      <translation>这不是图文件，或文件被截断。Asc Studio 可以读取 .ascg、AscGraphDef、pyautofuse 脚本、构建图的 C++、文本 dump、ONNX 文本、ge_proto 文本和 JSON 封装。</translation>
    </message>
    <message>
      <source>This is not a kernel_details or op_summary table. Missing columns: {columns}.</source>
      <translation>这不是 kernel_details 或 op_summary 表。缺少的列：{columns}。</translation>
    </message>
    <message>
      <source>This is not a line of a text dump: {text}</source>
      <translation>这不是文本 Dump 中的行：{text}</translation>
    </message>
    <message>
      <source>This is not a manifest of golden data: {reason}.</source>
      <translation>这不是标杆数据的清单：{reason}。</translation>
    </message>
    <message>
      <source>This is not a raw_ops file: it has no list of operators.</source>
      <translation>这不是 raw_ops 文件：其中没有 operators 列表。</translation>
    </message>
    <message>
      <source>This is not a valid shell command.</source>
      <translation>这不是有效的 shell 命令。</translation>
    </message>
    <message>
      <source>This is not an Asc Studio document.</source>
      <translation>这不是 Asc Studio 文档。</translation>
    </message>
    <message>
      <source>This is not an analysis config: it has no stages, layers or architecture.</source>
      <translation>这不是分析配置：其中没有 stages、layers 或 architecture。</translation>
    </message>
    <message>
      <source>This is not an atc command, a switch string, an options map, a fusion switch file or a fusion result.</source>
      <translation>这不是 atc 命令、开关字符串、选项表、融合开关文件或融合结果。</translation>
    </message>
    <message>
      <source>This is not one job. Bring the folder that holds a profiler output for each rank.</source>
      <translation>这不是单个任务。请提供包含各 Rank 的 Profiler 输出的文件夹。</translation>
    </message>
    <message>
      <source>This is not the whole script. Import the script to change it in place.</source>
      <translation>这不是完整的脚本。请导入脚本，以便在原处修改。</translation>
    </message>
    <message>
      <source>This is not valid C++, or it is cut short, near: {text}</source>
      <translation>这不是有效的 C++，或内容被截断，位置靠近：{text}</translation>
    </message>
    <message>
      <source>This is not valid C++: {text} is missing.</source>
      <translation>这不是有效的 C++：缺少 {text}。</translation>
    </message>
    <message>
      <source>This is not valid JSON from column {column} on: {text}</source>
      <translation>从第 {column} 列起不是有效的 JSON：{text}</translation>
    </message>
    <message>
      <source>This is not valid JSON: {cause}.</source>
      <translation>这不是有效的 JSON：{cause}。</translation>
    </message>
    <message>
      <source>This is not valid Python: {cause}.</source>
      <translation>这不是有效的 Python 代码：{cause}。</translation>
    </message>
    <message>
      <source>This is not valid Python: {reason}.</source>
      <translation>这不是有效的 Python 代码：{reason}。</translation>
    </message>
    <message>
      <source>This is one capture, not a job of several ranks.</source>
      <translation>这是单份采集数据，不是多 Rank 的任务。</translation>
    </message>
    <message>
      <source>This is one dimension, not a list: C keeps only what follows the last comma.</source>
      <translation>这是一个维度，不是列表：C 语言只保留最后一个逗号之后的部分。</translation>
    </message>
    <message>
      <source>This is your script, unchanged.</source>
      <translation>这是你的脚本，未作改动。</translation>
    </message>
    <message>
      <source>This is your script, with only the options changed.</source>
      <translation>这是你的脚本，只改动了选项。</translation>
    </message>
    <message>
      <source>This is {name} itself, so there is nothing to add.</source>
      <translation>这就是 {name} 本身，无需添加。</translation>
    </message>
    <message>
      <source>This kernel entry has no semantic.</source>
      <translation>此 Kernel 条目缺少 semantic。</translation>
    </message>
    <message>
      <source>This layer has no instances in the step.</source>
      <translation>此层在该 Step 中没有实例。</translation>
    </message>
    <message>
      <source>This layer type has no layer_indices.</source>
      <translation>此层类型缺少 layer_indices。</translation>
    </message>
    <message>
      <source>This list is not complete: {text}</source>
      <translation>此列表不完整：{text}</translation>
    </message>
    <message>
      <source>This needs about {needed} of memory, and {free} is free. Choose smaller sizes.</source>
      <translation>约需 {needed} 内存，当前可用 {free}。请减小各符号的取值。</translation>
    </message>
    <message>
      <source>This needs other loops than the graph has, or a graph of its own. Write it in the Formula panel instead.</source>
      <translation>这需要此图没有的循环轴，或需要单独的图。请改在“公式”面板中编写。</translation>
    </message>
    <message>
      <source>This needs the fusion switch file too. Export it and save it as {path}.</source>
      <translation>还需要融合开关文件。请将其导出并保存为 {path}。</translation>
    </message>
    <message>
      <source>This node has no children, op_indices or branches.</source>
      <translation>此节点没有 children、op_indices 或 branches。</translation>
    </message>
    <message>
      <source>This node has no code_ref.</source>
      <translation>此节点缺少 code_ref。</translation>
    </message>
    <message>
      <source>This node has no kernels and no children.</source>
      <translation>此节点既没有 Kernel，也没有子节点。</translation>
    </message>
    <message>
      <source>This node has no name.</source>
      <translation>此节点没有名称。</translation>
    </message>
    <message>
      <source>This node has no semantic.</source>
      <translation>此节点缺少 semantic。</translation>
    </message>
    <message>
      <source>This node holds other kernels than in the baseline, counted from the layer's first. Gone: {gone}. New: {new}.</source>
      <translation>此节点的 Kernel 与基线不同（从该层首个 Kernel 起计）。减少：{gone}。新增：{new}。</translation>
    </message>
    <message>
      <source>This output has {rank} dimensions; a shape holds {limit}.</source>
      <translation>此输出有 {rank} 维，而形状最多 {limit} 维。</translation>
    </message>
    <message>
      <source>This protobuf text holds no graph. It is cut short, or is another kind of file.</source>
      <translation>此 protobuf 文本中没有图。文件不完整，或属于其他类型。</translation>
    </message>
    <message>
      <source>This quoted text is malformed.</source>
      <translation>引号内的文本格式有误。</translation>
    </message>
    <message>
      <source>This row has more cells than the header. Times that need it are withheld.</source>
      <translation>此行的单元格多于表头。依赖它的时间将不显示。</translation>
    </message>
    <message>
      <source>This row has no name and no start time, like a row of totals. It is left out.</source>
      <translation>此行没有名称和开始时间，像是合计行，已省略。</translation>
    </message>
    <message>
      <source>This row has {found} of {width} cells, so its values may lie in the wrong columns. It has no kernel index and is in no total.</source>
      <translation>此行应有 {width} 个单元格，实有 {found} 个，其值可能错列。它没有 Kernel 索引，也不计入合计。</translation>
    </message>
    <message>
      <source>This script sets no options of torchair or TensorFlow.</source>
      <translation>此脚本没有设置 torchair 或 TensorFlow 的选项。</translation>
    </message>
    <message>
      <source>This step has no chain that is worth fusing.</source>
      <translation>此 Step 中没有值得融合的链。</translation>
    </message>
    <message>
      <source>This tensor shares its memory with one that was updated in place. Update a copy instead.</source>
      <translation>此张量与一个已被原地修改的张量共用内存。请改为修改副本。</translation>
    </message>
    <message>
      <source>This text is not in the document: {names}.</source>
      <translation>以下文本尚未写入文档：{names}。</translation>
    </message>
    <message>
      <source>This was being typed, and is not in the document. {name}:</source>
      <translation>以下文本当时正在输入，尚未写入文档。{name}：</translation>
    </message>
    <message>
      <source>This window keeps no settings, so it cannot save a piece.</source>
      <translation>此窗口不保存设置，因此无法保存组合。</translation>
    </message>
    <message>
      <source>Tidy the list</source>
      <translation>整理列表</translation>
    </message>
    <message>
      <source>Tiling struct</source>
      <translation>Tiling 结构体</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>耗时</translation>
    </message>
    <message>
      <source>Timeline</source>
      <translation>时间线</translation>
    </message>
    <message>
      <source>To keep the effect, the switch string sets more passes ({count}): {names}.</source>
      <translation>为保持效果一致，开关字符串额外设置了 {count} 个 Pass：{names}。</translation>
    </message>
    <message>
      <source>To open a graph, drop its file here or paste its text.</source>
      <translation>要打开图，请将文件拖到此处，或粘贴其文本。</translation>
    </message>
    <message>
      <source>Too large for UB: {needed} bytes. {device} has {capacity}, of which 256 are kept back.</source>
      <translation>超出 UB 容量：需要 {needed} 字节。{device} 有 {capacity} 字节，其中 256 字节为预留。</translation>
    </message>
    <message>
      <source>Toolbar</source>
      <translation>工具栏</translation>
    </message>
    <message>
      <source>Trade the use of cores against the use of the unified buffer.</source>
      <translation>在多核利用率与 UB 利用率之间权衡。</translation>
    </message>
    <message>
      <source>Transpose the parts first, or store with strides.</source>
      <translation>请先转置各部分，或带步长存储。</translation>
    </message>
    <message>
      <source>Trial</source>
      <translation>试验</translation>
    </message>
    <message>
      <source>Trial {number} · about {left} to go</source>
      <translation>第 {number} 次试验 · 约剩 {left} 次</translation>
    </message>
    <message>
      <source>Try it on shapes such as 16, n. Data for v symbols follows an equals sign: 2 = 4, 8.</source>
      <translation>可输入 16, n 这样的形状试算。v 符号的数据写在等号之后：2 = 4, 8。</translation>
    </message>
    <message>
      <source>Try the synthetic example</source>
      <translation>试用合成示例</translation>
    </message>
    <message>
      <source>Turn the Split into Loads</source>
      <translation>将 Split 改为多个 Load</translation>
    </message>
    <message>
      <source>Turn the culprits off</source>
      <translation>关闭有问题的 Pass</translation>
    </message>
    <message>
      <source>Turn {name} on</source>
      <translation>开启 {name}</translation>
    </message>
    <message>
      <source>Two arrays are given for {name}.</source>
      <translation>为 {name} 指定了两个数组。</translation>
    </message>
    <message>
      <source>Two children share kernels {indices}.</source>
      <translation>两个子节点共用了 Kernel {indices}。</translation>
    </message>
    <message>
      <source>Type</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>Type a command</source>
      <translation>输入命令</translation>
    </message>
    <message>
      <source>Type a value, then Enter</source>
      <translation>输入值后按 Enter</translation>
    </message>
    <message>
      <source>Type one expression, such as silu(gate) * up.</source>
      <translation>请输入一个表达式，例如 silu(gate) * up。</translation>
    </message>
    <message>
      <source>Type or paste a function, and its graph appears.</source>
      <translation>输入或粘贴一个函数，即可得到它的图。</translation>
    </message>
    <message>
      <source>Types</source>
      <translation>类型</translation>
    </message>
    <message>
      <source>UB bytes</source>
      <translation>UB 字节数</translation>
    </message>
    <message>
      <source>UB fusion</source>
      <translation>UB 融合</translation>
    </message>
    <message>
      <source>UB: {needed} of {capacity} bytes on {device}.</source>
      <translation>UB：{needed} / {capacity} 字节（{device}）。</translation>
    </message>
    <message>
      <source>Unaligned loads</source>
      <translation>非对齐搬入</translation>
    </message>
    <message>
      <source>Under this front end, use the fusion switch file.</source>
      <translation>在此前端下请使用融合开关文件。</translation>
    </message>
    <message>
      <source>Underlined values are pinned by hand. Release them in the inspector.</source>
      <translation>带下划线的值已手动固定，可在属性面板中取消固定。</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo: {step}</source>
      <translation>撤销：{step}</translation>
    </message>
    <message>
      <source>Unknown fields from a binary file have no names, so they are left out. A .pb file keeps them.</source>
      <translation>来自二进制文件的未知字段没有名称，已省略。.pb 文件可保留它们。</translation>
    </message>
    <message>
      <source>Unknown pass</source>
      <translation>未知 Pass</translation>
    </message>
    <message>
      <source>Unsaved work cannot be kept for recovery, so save often. {cause}</source>
      <translation>无法为未保存的工作保留恢复副本，请经常保存。{cause}</translation>
    </message>
    <message>
      <source>Unsaved work on {name}, from {time}, was kept when Asc Studio last stopped.</source>
      <translation>Asc Studio 上次退出时保留了 {name} 中未保存的工作（{time}）。</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>未命名</translation>
    </message>
    <message>
      <source>Use Div</source>
      <translation>改用 Div</translation>
    </message>
    <message>
      <source>Use Div in place of TrueDiv, or make the reduced axis the last loop.</source>
      <translation>请用 Div 代替 TrueDiv，或把归约轴作为最后一个循环轴。</translation>
    </message>
    <message>
      <source>Use Div in place of TrueDiv.</source>
      <translation>请用 Div 代替 TrueDiv。</translation>
    </message>
    <message>
      <source>Use Minimum and Maximum</source>
      <translation>改用 Minimum 和 Maximum</translation>
    </message>
    <message>
      <source>Use Minimum and Maximum.</source>
      <translation>请改用 Minimum 和 Maximum。</translation>
    </message>
    <message>
      <source>Use Mul</source>
      <translation>改用 Mul</translation>
    </message>
    <message>
      <source>Use another op, or choose another SoC.</source>
      <translation>请改用其他算子，或选择其他 SoC。</translation>
    </message>
    <message>
      <source>Use one Scalar for it.</source>
      <translation>请用一个 Scalar 代替它。</translation>
    </message>
    <message>
      <source>Use that one</source>
      <translation>改用那一个</translation>
    </message>
    <message>
      <source>Use the arrow keys to step through the stages.</source>
      <translation>用方向键逐个查看各阶段。</translation>
    </message>
    <message>
      <source>Use the experimental just-in-time executor.</source>
      <translation>使用实验性的即时（JIT）执行器。</translation>
    </message>
    <message>
      <source>Use the graph's loops</source>
      <translation>使用图的循环</translation>
    </message>
    <message>
      <source>Value</source>
      <translation>值</translation>
    </message>
    <message>
      <source>Values</source>
      <translation>数值</translation>
    </message>
    <message>
      <source>Values of dtype {dtype} cannot be computed.</source>
      <translation>无法计算 dtype 为 {dtype} 的值。</translation>
    </message>
    <message>
      <source>Vector kernels that one fused kernel could replace.</source>
      <translation>可由一个融合 Kernel 替代的 Vector Kernel。</translation>
    </message>
    <message>
      <source>Vectorised</source>
      <translation>向量化</translation>
    </message>
    <message>
      <source>Wait</source>
      <translation>等待</translation>
    </message>
    <message>
      <source>Waiting adds much to its cost.</source>
      <translation>等待显著增加了其开销。</translation>
    </message>
    <message>
      <source>Waits longest</source>
      <translation>等待最久</translation>
    </message>
    <message>
      <source>Wall</source>
      <translation>总时长</translation>
    </message>
    <message>
      <source>What you typed in “{name}” is not applied, so the export lacks it.</source>
      <translation>在“{name}”中输入的内容尚未应用，导出中不包含它。</translation>
    </message>
    <message>
      <source>What {op} computes is not established, so it cannot be run.</source>
      <translation>{op} 的计算方式尚未确认，因此无法运行。</translation>
    </message>
    <message>
      <source>What {op} computes is not established, so {name} has no formula.</source>
      <translation>{op} 的计算含义尚未确定，因此 {name} 没有公式。</translation>
    </message>
    <message>
      <source>What {op} does is not known, so its work is not counted.</source>
      <translation>{op} 的行为未知，因此未统计其运算量。</translation>
    </message>
    <message>
      <source>When fusion_result.json is written: 0 never, 1 at exit, 2 after each compilation.</source>
      <translation>何时写出 fusion_result.json：0 不写，1 退出时，2 每次编译后。</translation>
    </message>
    <message>
      <source>Where debug files go; by default, the working directory.</source>
      <translation>调试文件的存放位置，默认为工作目录。</translation>
    </message>
    <message>
      <source>Where the model is defined, as file:line (architecture.source_of_truth).</source>
      <translation>模型的定义位置，格式为 file:line（architecture.source_of_truth）。</translation>
    </message>
    <message>
      <source>Where {type} is defined, as file:line (source_ref).</source>
      <translation>{type} 的定义位置，格式为 file:line（source_ref）。</translation>
    </message>
    <message>
      <source>Which axes of this graph should the pasted nodes take?</source>
      <translation>粘贴的节点应使用这张图的哪些轴？</translation>
    </message>
    <message>
      <source>Which of the model's layers are of type {type} (model_layer_indices).</source>
      <translation>模型中哪些层属于 {type} 类型（model_layer_indices）。</translation>
    </message>
    <message>
      <source>Whole step</source>
      <translation>整个 Step</translation>
    </message>
    <message>
      <source>Why, or what it does</source>
      <translation>原因或作用</translation>
    </message>
    <message>
      <source>Wire an input from…</source>
      <translation>连接输入…</translation>
    </message>
    <message>
      <source>Wire input {port} from</source>
      <translation>选择输入 {port} 的来源</translation>
    </message>
    <message>
      <source>Wire the graph to an Output, and its cost is counted here.</source>
      <translation>将图连接到 Output 后，此处将统计其开销。</translation>
    </message>
    <message>
      <source>Wires go by name, and input {port} comes from a node without one.</source>
      <translation>连线按名称关联，而输入 {port} 来自没有名称的节点。</translation>
    </message>
    <message>
      <source>Wires go by name, and several nodes are called {name}. Rename them.</source>
      <translation>连线按名称关联，而多个节点都叫 {name}。请重命名。</translation>
    </message>
    <message>
      <source>With a folder…</source>
      <translation>与文件夹比较…</translation>
    </message>
    <message>
      <source>With files…</source>
      <translation>与文件比较…</translation>
    </message>
    <message>
      <source>With its variables filled in, the script passes {limit} characters.</source>
      <translation>代入变量后，脚本超过 {limit} 个字符。</translation>
    </message>
    <message>
      <source>With nothing</source>
      <translation>不比较</translation>
    </message>
    <message>
      <source>With repeats {repeats} and strides {strides} it writes some elements twice. Widen the strides.</source>
      <translation>重复数为 {repeats}、步长为 {strides} 时，部分元素会被重复写入。请增大步长。</translation>
    </message>
    <message>
      <source>With these settings the model is right</source>
      <translation>使用这些设置时模型正常</translation>
    </message>
    <message>
      <source>With these settings the model is still wrong or slow</source>
      <translation>使用这些设置时模型仍然出错或很慢</translation>
    </message>
    <message>
      <source>Worst: {elements}</source>
      <translation>误差最大：{elements}</translation>
    </message>
    <message>
      <source>Write Name:on or Name:off.</source>
      <translation>请写成 Name:on 或 Name:off。</translation>
    </message>
    <message>
      <source>Write a power with **, as in s0**2.</source>
      <translation>乘方请用 **，例如 s0**2。</translation>
    </message>
    <message>
      <source>Write it as NAME=EXPR, such as z1=4*s1.</source>
      <translation>请写成 NAME=EXPR，例如 z1=4*s1。</translation>
    </message>
    <message>
      <source>Write the case to a new folder.</source>
      <translation>请将用例写入新的文件夹。</translation>
    </message>
    <message>
      <source>Write this function as {form}.</source>
      <translation>请将此函数写成 {form}。</translation>
    </message>
    <message>
      <source>Write {text}</source>
      <translation>改为 {text}</translation>
    </message>
    <message>
      <source>Writing the code…</source>
      <translation>正在生成代码…</translation>
    </message>
    <message>
      <source>Writing the formula…</source>
      <translation>正在生成公式…</translation>
    </message>
    <message>
      <source>Writing {name}…</source>
      <translation>正在写入 {name}…</translation>
    </message>
    <message>
      <source>Written to {buffer}</source>
      <translation>写入 {buffer}</translation>
    </message>
    <message>
      <source>You added this name.</source>
      <translation>此名称由你添加。</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>Zoom to {run}</source>
      <translation>缩放至 {run}</translation>
    </message>
    <message>
      <source>a MatMul shares its kernel with other graphs</source>
      <translation>MatMul 与其他图共用一个 Kernel</translation>
    </message>
    <message>
      <source>a graph that is left out</source>
      <translation>已略过的图</translation>
    </message>
    <message>
      <source>a new axis</source>
      <translation>新的轴</translation>
    </message>
    <message>
      <source>absent</source>
      <translation>未设置</translation>
    </message>
    <message>
      <source>accepted</source>
      <translation>被接受</translation>
    </message>
    <message>
      <source>added</source>
      <translation>新增</translation>
    </message>
    <message>
      <source>after each compilation</source>
      <translation>每次编译后</translation>
    </message>
    <message>
      <source>against {name}</source>
      <translation>对比 {name}</translation>
    </message>
    <message>
      <source>all</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>ascir_tool cannot verify {names}. Compare its out folder with run --expect.</source>
      <translation>ascir_tool 无法校验 {names}。请用 run --expect 比较它的 out 文件夹。</translation>
    </message>
    <message>
      <source>at exit</source>
      <translation>退出时</translation>
    </message>
    <message>
      <source>atc has no flag {flag}. Did you mean {real}?</source>
      <translation>atc 没有参数 {flag}。是否想输入 {real}？</translation>
    </message>
    <message>
      <source>atc needs an object named “compile options” in this file.</source>
      <translation>atc 要求此文件中有名为“compile options”的对象。</translation>
    </message>
    <message>
      <source>atc stops: --modify_mixlist needs a mixed precision mode.</source>
      <translation>atc 会停止：--modify_mixlist 需要混合精度模式。</translation>
    </message>
    <message>
      <source>atc stops: --optypelist_for_implmode needs --op_select_implmode.</source>
      <translation>atc 会停止：--optypelist_for_implmode 需要 --op_select_implmode。</translation>
    </message>
    <message>
      <source>atc stops: it takes --precision_mode or --precision_mode_v2, but not both.</source>
      <translation>atc 会停止：--precision_mode 和 --precision_mode_v2 只能二选一。</translation>
    </message>
    <message>
      <source>atc stops: “{value}” is not a value of {flag}. The values are {choices}.</source>
      <translation>atc 会停止：“{value}”不是 {flag} 的有效值。有效值为 {choices}。</translation>
    </message>
    <message>
      <source>autofuse_disable_pass only cancels entries of autofuse_enable_pass, which lacks {names}.</source>
      <translation>autofuse_disable_pass 只能取消 autofuse_enable_pass 中的条目，而后者不含 {names}。</translation>
    </message>
    <message>
      <source>axis {value}</source>
      <translation>轴 {value}</translation>
    </message>
    <message>
      <source>broadcasts {axis}</source>
      <translation>广播 {axis}</translation>
    </message>
    <message>
      <source>changed</source>
      <translation>修改</translation>
    </message>
    <message>
      <source>comm</source>
      <translation>通信</translation>
    </message>
    <message>
      <source>communication</source>
      <translation>通信</translation>
    </message>
    <message>
      <source>computes {time}</source>
      <translation>计算 {time}</translation>
    </message>
    <message>
      <source>default</source>
      <translation>默认</translation>
    </message>
    <message>
      <source>detected layers</source>
      <translation>自动识别的层</translation>
    </message>
    <message>
      <source>dtype</source>
      <translation>dtype</translation>
    </message>
    <message>
      <source>edited config</source>
      <translation>已编辑的配置</translation>
    </message>
    <message>
      <source>either SoC</source>
      <translation>两种 SoC</translation>
    </message>
    <message>
      <source>empty</source>
      <translation>空</translation>
    </message>
    <message>
      <source>fe_compile_o1_opt is false, which turns fusion passes off.</source>
      <translation>fe_compile_o1_opt 为 false，这会关闭融合 Pass。</translation>
    </message>
    <message>
      <source>fused</source>
      <translation>融合图</translation>
    </message>
    <message>
      <source>ge.* options map</source>
      <translation>ge.* 选项表</translation>
    </message>
    <message>
      <source>ge.disableOptimizations ignores {item}: it honours only {names}.</source>
      <translation>ge.disableOptimizations 会忽略 {item}：它只支持 {names}。</translation>
    </message>
    <message>
      <source>ge.disableOptimizations ignores “{item}”: only commas separate, and nothing is trimmed.</source>
      <translation>ge.disableOptimizations 会忽略“{item}”：只能用逗号分隔，且不会去除空白。</translation>
    </message>
    <message>
      <source>ge.disableOptimizations names it.</source>
      <translation>ge.disableOptimizations 中列出了它。</translation>
    </message>
    <message>
      <source>ge_proto text</source>
      <translation>ge_proto 文本</translation>
    </message>
    <message>
      <source>ge_readable listing</source>
      <translation>ge_readable 清单</translation>
    </message>
    <message>
      <source>graph engine</source>
      <translation>图引擎</translation>
    </message>
    <message>
      <source>guessed wire: {names}</source>
      <translation>推测的连线：{names}</translation>
    </message>
    <message>
      <source>guessed wires inside: {count}</source>
      <translation>内部推测的连线：{count}</translation>
    </message>
    <message>
      <source>idle</source>
      <translation>空闲</translation>
    </message>
    <message>
      <source>in a tile</source>
      <translation>分块内</translation>
    </message>
    <message>
      <source>in {index}</source>
      <translation>输入 {index}</translation>
    </message>
    <message>
      <source>its nodes do not all lie on the same loops</source>
      <translation>其节点并非都位于相同的循环轴上</translation>
    </message>
    <message>
      <source>joins along {axis}</source>
      <translation>沿 {axis} 拼接</translation>
    </message>
    <message>
      <source>keepdim must be True or False. Give other arguments by name.</source>
      <translation>keepdim 必须是 True 或 False。其他参数请按名称传入。</translation>
    </message>
    <message>
      <source>line {line}</source>
      <translation>第 {line} 行</translation>
    </message>
    <message>
      <source>matrix unit</source>
      <translation>Cube 单元</translation>
    </message>
    <message>
      <source>memory reads</source>
      <translation>内存读取</translation>
    </message>
    <message>
      <source>memory writes</source>
      <translation>内存写入</translation>
    </message>
    <message>
      <source>merged</source>
      <translation>合并</translation>
    </message>
    <message>
      <source>mixed</source>
      <translation>不一致</translation>
    </message>
    <message>
      <source>moves {axis}</source>
      <translation>移动 {axis}</translation>
    </message>
    <message>
      <source>never</source>
      <translation>不写</translation>
    </message>
    <message>
      <source>no axes</source>
      <translation>无轴</translation>
    </message>
    <message>
      <source>no kernels</source>
      <translation>无 Kernel</translation>
    </message>
    <message>
      <source>no pipe at its limit</source>
      <translation>无流水线达到上限</translation>
    </message>
    <message>
      <source>no tail</source>
      <translation>无尾块</translation>
    </message>
    <message>
      <source>none</source>
      <translation>无</translation>
    </message>
    <message>
      <source>none are named</source>
      <translation>未标明</translation>
    </message>
    <message>
      <source>none fits</source>
      <translation>均放不下</translation>
    </message>
    <message>
      <source>not set</source>
      <translation>未设置</translation>
    </message>
    <message>
      <source>off</source>
      <translation>关</translation>
    </message>
    <message>
      <source>offset</source>
      <translation>偏移</translation>
    </message>
    <message>
      <source>on</source>
      <translation>开</translation>
    </message>
    <message>
      <source>on each core</source>
      <translation>核内循环</translation>
    </message>
    <message>
      <source>original</source>
      <translation>原始</translation>
    </message>
    <message>
      <source>out {index}</source>
      <translation>输出 {index}</translation>
    </message>
    <message>
      <source>outlier</source>
      <translation>离群</translation>
    </message>
    <message>
      <source>outlier {names}</source>
      <translation>离群 {names}</translation>
    </message>
    <message>
      <source>over cores</source>
      <translation>分到多核</translation>
    </message>
    <message>
      <source>over tiles</source>
      <translation>遍历分块</translation>
    </message>
    <message>
      <source>parallel streams</source>
      <translation>多流并行</translation>
    </message>
    <message>
      <source>perf-breakdown asks for these, and a capture cannot tell them. Source files are looked up beside the saved config.</source>
      <translation>perf-breakdown 需要这些信息，而采集数据无法提供。源文件在已保存配置的旁边查找。</translation>
    </message>
    <message>
      <source>perf-breakdown does not know the key “{key}”.</source>
      <translation>perf-breakdown 不认识键“{key}”。</translation>
    </message>
    <message>
      <source>perf-breakdown will also ask for what only you can supply:</source>
      <translation>perf-breakdown 还会要求以下只有您能提供的信息：</translation>
    </message>
    <message>
      <source>pins</source>
      <translation>固定值</translation>
    </message>
    <message>
      <source>read as</source>
      <translation>读取为</translation>
    </message>
    <message>
      <source>reduced axes</source>
      <translation>归约轴</translation>
    </message>
    <message>
      <source>reduces {axis}</source>
      <translation>归约 {axis}</translation>
    </message>
    <message>
      <source>refused</source>
      <translation>被拒绝</translation>
    </message>
    <message>
      <source>removed</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>repeat</source>
      <translation>重复数</translation>
    </message>
    <message>
      <source>repeats</source>
      <translation>重复数</translation>
    </message>
    <message>
      <source>reverse DFS</source>
      <translation>逆序 DFS</translation>
    </message>
    <message>
      <source>scalar unit</source>
      <translation>Scalar 单元</translation>
    </message>
    <message>
      <source>sizes</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>slice of</source>
      <translation>切片自</translation>
    </message>
    <message>
      <source>slow</source>
      <translation>慢</translation>
    </message>
    <message>
      <source>splits along {axis}</source>
      <translation>沿 {axis} 切分</translation>
    </message>
    <message>
      <source>stable reverse DFS</source>
      <translation>稳定逆序 DFS</translation>
    </message>
    <message>
      <source>stride</source>
      <translation>步长</translation>
    </message>
    <message>
      <source>strides</source>
      <translation>步长</translation>
    </message>
    <message>
      <source>tail {count}</source>
      <translation>尾块 {count}</translation>
    </message>
    <message>
      <source>temporary</source>
      <translation>临时</translation>
    </message>
    <message>
      <source>the axis names {names}</source>
      <translation>轴名 {names}</translation>
    </message>
    <message>
      <source>the axis table</source>
      <translation>轴表</translation>
    </message>
    <message>
      <source>the clipboard</source>
      <translation>剪贴板</translation>
    </message>
    <message>
      <source>the compiler first merges the inner graphs</source>
      <translation>编译器会先合并各子图</translation>
    </message>
    <message>
      <source>the defaults</source>
      <translation>默认值</translation>
    </message>
    <message>
      <source>the graph has been through the scheduler already</source>
      <translation>该图已经过调度器处理</translation>
    </message>
    <message>
      <source>the graph is scheduled by hand</source>
      <translation>此图是手动调度的</translation>
    </message>
    <message>
      <source>the imported fields of {names}</source>
      <translation>{names} 的导入字段</translation>
    </message>
    <message>
      <source>the nodes {names}, which have no formula</source>
      <translation>没有公式的节点 {names}</translation>
    </message>
    <message>
      <source>the nodes {names}, whose work other ops take over</source>
      <translation>节点 {names}（改由其他算子完成）</translation>
    </message>
    <message>
      <source>the notes {names}</source>
      <translation>注释 {names}</translation>
    </message>
    <message>
      <source>the order of this container</source>
      <translation>此容器的顺序</translation>
    </message>
    <message>
      <source>the own loops of {names}</source>
      <translation>{names} 自己的循环轴</translation>
    </message>
    <message>
      <source>the pinned views of {names}</source>
      <translation>{names} 的固定视图</translation>
    </message>
    <message>
      <source>the rules do not cover {ops}</source>
      <translation>规则未涵盖 {ops}</translation>
    </message>
    <message>
      <source>the schedule of {names}</source>
      <translation>{names} 的调度</translation>
    </message>
    <message>
      <source>the shapes and attributes of the graph engine's ops</source>
      <translation>图引擎算子的形状和属性</translation>
    </message>
    <message>
      <source>the unconnected nodes {names}</source>
      <translation>未连接的节点 {names}</translation>
    </message>
    <message>
      <source>undefined</source>
      <translation>未定义</translation>
    </message>
    <message>
      <source>vector unit</source>
      <translation>Vector 单元</translation>
    </message>
    <message>
      <source>vector {axes}</source>
      <translation>向量 {axes}</translation>
    </message>
    <message>
      <source>vectorised</source>
      <translation>已向量化</translation>
    </message>
    <message>
      <source>vs f64</source>
      <translation>对比 f64</translation>
    </message>
    <message>
      <source>what has changed in the graph since you began to type</source>
      <translation>开始输入之后对图所做的修改</translation>
    </message>
    <message>
      <source>what {origin} makes of the graph</source>
      <translation>{origin} 处理后的图</translation>
    </message>
    <message>
      <source>writing matrix results</source>
      <translation>矩阵结果写出</translation>
    </message>
    <message>
      <source>{axis} arrives with stride 0, so the toolchain does not reduce it. Load one element and broadcast it.</source>
      <translation>输入在 {axis} 上的步长为 0，因此工具链不会归约该轴。请搬入一个元素再广播。</translation>
    </message>
    <message>
      <source>{axis} goes from {old} to {new}. These may or may not depend on its size.</source>
      <translation>{axis} 将从 {old} 变为 {new}。无法确定以下内容是否取决于它的大小。</translation>
    </message>
    <message>
      <source>{axis} had size 1, like another axis, and a toolchain file does not show which of them is reduced. Check the reduced axes.</source>
      <translation>{axis} 与另一个轴的大小原本都是 1，而工具链文件无法表明归约的是哪一个。请检查归约轴。</translation>
    </message>
    <message>
      <source>{axis} is not a loop of this graph.</source>
      <translation>{axis} 不是此图的循环。</translation>
    </message>
    <message>
      <source>{axis} to</source>
      <translation>{axis} 扩展至</translation>
    </message>
    <message>
      <source>{axis} was resized from {old} to {new}, but this node still has {literals}. Change that too if it stood for the size.</source>
      <translation>{axis} 的大小已从 {old} 改为 {new}，但此节点仍有 {literals}。如果它表示该大小，请一并修改。</translation>
    </message>
    <message>
      <source>{a} already feeds {b}, so this would make a cycle.</source>
      <translation>{a} 已在 {b} 的上游，这样连接会形成环。</translation>
    </message>
    <message>
      <source>{call} is not a call. Write it as in C++, such as Build(2).</source>
      <translation>{call} 不是函数调用。请按 C++ 写法书写，例如 Build(2)。</translation>
    </message>
    <message>
      <source>{command} cannot be started: {error}.</source>
      <translation>无法启动 {command}：{error}。</translation>
    </message>
    <message>
      <source>{command} cannot import the toolchain: {error}.</source>
      <translation>{command} 无法导入工具链：{error}。</translation>
    </message>
    <message>
      <source>{command} gave no answer.</source>
      <translation>{command} 没有返回结果。</translation>
    </message>
    <message>
      <source>{construct} is not among what a script may use.</source>
      <translation>脚本中不支持使用 {construct}。</translation>
    </message>
    <message>
      <source>{count:,} kernels have no owner, so the parts do not cover the step.</source>
      <translation>{count:,} 个 Kernel 没有归属，因此各模块未覆盖整个 Step。</translation>
    </message>
    <message>
      <source>{count} elements of {buffer}, in memory order</source>
      <translation>{buffer} 的 {count} 个元素，按内存顺序排列</translation>
    </message>
    <message>
      <source>{count} instances of {spread}.</source>
      <translation>{count} 个实例，每个 {spread}。</translation>
    </message>
    <message>
      <source>{count} kernels are unmapped. A reason does not make an owner.</source>
      <translation>{count} 个 Kernel 未映射。注明原因并不等于有归属。</translation>
    </message>
    <message>
      <source>{count} kernels have no owner. Click to select them.</source>
      <translation>{count} 个 Kernel 没有归属。点击可选中它们。</translation>
    </message>
    <message>
      <source>{count} listed kernels lack a shape_semantic.</source>
      <translation>{count} 个已列出的 Kernel 缺少 shape_semantic。</translation>
    </message>
    <message>
      <source>{count} more findings are not listed.</source>
      <translation>另有 {count} 个问题未列出。</translation>
    </message>
    <message>
      <source>{count} more kernels have the same finding.</source>
      <translation>另有 {count} 个 Kernel 存在同样的问题。</translation>
    </message>
    <message>
      <source>{count} more places break the schema.</source>
      <translation>另有 {count} 处不符合 schema。</translation>
    </message>
    <message>
      <source>{count} more rows have the same finding.</source>
      <translation>另有 {count} 行存在同样的问题。</translation>
    </message>
    <message>
      <source>{count} nodes</source>
      <translation>{count} 个节点</translation>
    </message>
    <message>
      <source>{count} other kernels run in between and are left out. They may change these tensors.</source>
      <translation>其间还有 {count} 个其他 Kernel 运行，已省略。它们可能会修改这些张量。</translation>
    </message>
    <message>
      <source>{count} rows</source>
      <translation>{count} 行</translation>
    </message>
    <message>
      <source>{count} rows lie outside every step and are in no total.</source>
      <translation>有 {count} 行不属于任何 Step，不计入合计。</translation>
    </message>
    <message>
      <source>{count} slices were read as one capture.</source>
      <translation>已将 {count} 个分片作为一份采集数据读取。</translation>
    </message>
    <message>
      <source>{data} is also read by {loads}.</source>
      <translation>{loads} 也读取 {data}。</translation>
    </message>
    <message>
      <source>{detail} sets it to “{value}”.</source>
      <translation>{detail} 将其设为“{value}”。</translation>
    </message>
    <message>
      <source>{dtype} on the axes {axes}</source>
      <translation>{dtype}，轴为 {axes}</translation>
    </message>
    <message>
      <source>{entry} is not a size. Give a symbol and a whole number above 0: s0=32.</source>
      <translation>{entry} 不是有效的大小。请给出符号和正整数，如 s0=32。</translation>
    </message>
    <message>
      <source>{finding} {count} more kernels have the same finding.</source>
      <translation>{finding} 另有 {count} 个 Kernel 存在同样的问题。</translation>
    </message>
    <message>
      <source>{first} and {second}</source>
      <translation>{first} 和 {second}</translation>
    </message>
    <message>
      <source>{flag} is given twice. Only the last one counts, so “{value}” is lost.</source>
      <translation>{flag} 出现了两次。只有最后一次生效，因此“{value}”会丢失。</translation>
    </message>
    <message>
      <source>{front_end} cannot express {key}={value}.</source>
      <translation>{front_end} 无法表达 {key}={value}。</translation>
    </message>
    <message>
      <source>{front_end} gives each compile a switch string of its own, so yours has no effect.</source>
      <translation>{front_end} 为每次编译使用自己的开关字符串，因此你的不起作用。</translation>
    </message>
    <message>
      <source>{front_end} never hands a switch string to a compile.</source>
      <translation>{front_end} 从不把开关字符串交给编译。</translation>
    </message>
    <message>
      <source>{given} cannot be broadcast to {wanted}.</source>
      <translation>{given} 无法广播为 {wanted}。</translation>
    </message>
    <message>
      <source>{given} cannot be reshaped to {wanted}.</source>
      <translation>{given} 无法变形为 {wanted}。</translation>
    </message>
    <message>
      <source>{given} is the same memory as {other}, which cannot follow from {old} to {new}. Resize one of those.</source>
      <translation>{given} 与 {other} 是同一段内存，后者无法随之从 {old} 变为 {new}。请改为调整其中一个轴的大小。</translation>
    </message>
    <message>
      <source>{given} values cannot fill {wanted} names.</source>
      <translation>无法将 {given} 个值赋给 {wanted} 个名称。</translation>
    </message>
    <message>
      <source>{graph} has a cycle. Cut one wire first.</source>
      <translation>{graph} 中有环。请先断开一条连线。</translation>
    </message>
    <message>
      <source>{graph} is a fused graph, which AscGraphDef cannot hold. Export an inner one.</source>
      <translation>{graph} 是融合图，AscGraphDef 无法表示。请导出其子图。</translation>
    </message>
    <message>
      <source>{graph}, against {stage}</source>
      <translation>{graph}，对比 {stage}</translation>
    </message>
    <message>
      <source>{graph}, against {stage} of {other}</source>
      <translation>{graph}，对比 {other} 的 {stage}</translation>
    </message>
    <message>
      <source>{graph}: there is no stage before this one</source>
      <translation>{graph}：此前没有其他阶段</translation>
    </message>
    <message>
      <source>{key} cannot be written at its place in the script. Change it there by hand.</source>
      <translation>无法在脚本原位置写入 {key}。请在那里手动修改。</translation>
    </message>
    <message>
      <source>{key} is set to “{text}” only under a condition. Its effect is not shown.</source>
      <translation>{key} 只在某个条件下被设为“{text}”。其效果未显示。</translation>
    </message>
    <message>
      <source>{key} is set without “export”, so atc may not get it. Its effect is not shown.</source>
      <translation>{key} 设置时没有使用“export”，atc 可能得不到它。不显示其效果。</translation>
    </message>
    <message>
      <source>{key} is {stated}, but the graph has {count}.</source>
      <translation>{key} 为 {stated}，但图中有 {count} 个。</translation>
    </message>
    <message>
      <source>{key} is “{text}”, which is known only when the script runs. Its effect is not shown.</source>
      <translation>{key} 为“{text}”，要到脚本运行时才能确定。其效果未显示。</translation>
    </message>
    <message>
      <source>{key} may be changed by “{text}”, which is not followed. Its effect is not shown.</source>
      <translation>{key} 可能被“{text}”修改，该语句未被解析。不显示其效果。</translation>
    </message>
    <message>
      <source>{key} must be in both layer_types and layer_structure.</source>
      <translation>{key} 必须同时出现在 layer_types 和 layer_structure 中。</translation>
    </message>
    <message>
      <source>{key} takes cv, LoadBalance:N or MainStream:N with N from 1 to 64, not “{value}”.</source>
      <translation>{key} 的取值为 cv、LoadBalance:N 或 MainStream:N（N 为 1 到 64），而不是“{value}”。</translation>
    </message>
    <message>
      <source>{key} will differ. {why}</source>
      <translation>{key} 将有所不同。{why}</translation>
    </message>
    <message>
      <source>{kind}.{name} is not among what a script may use.</source>
      <translation>脚本中不支持使用 {kind}.{name}。</translation>
    </message>
    <message>
      <source>{left} cannot be multiplied by {right}: both must be floats, and the inner sizes equal.</source>
      <translation>{left} 不能与 {right} 相乘：两者都必须是浮点类型，且内侧大小相等。</translation>
    </message>
    <message>
      <source>{left} cannot be multiplied by {right}: the inner sizes must be equal, and so must the batch sizes. Change the repeats of one input.</source>
      <translation>{left} 无法与 {right} 相乘：内维大小必须相等，batch 大小也必须相等。请修改其中一个输入的 repeats。</translation>
    </message>
    <message>
      <source>{names} and others</source>
      <translation>{names} 等</translation>
    </message>
    <message>
      <source>{names} derive from this axis. Remove them first.</source>
      <translation>{names} 派生自此轴。请先移除它们。</translation>
    </message>
    <message>
      <source>{name}
This candidate was kept, as {result}.</source>
      <translation>{name}
此候选已被保留，成为 {result}。</translation>
    </message>
    <message>
      <source>{name} belongs under {section}, and has no effect in the other section.</source>
      <translation>{name} 应放在 {section} 下，在另一段中不生效。</translation>
    </message>
    <message>
      <source>{name} cannot be unpacked: {cause}</source>
      <translation>无法解压 {name}：{cause}</translation>
    </message>
    <message>
      <source>{name} cannot take these arguments.</source>
      <translation>{name} 不能接受这些实参。</translation>
    </message>
    <message>
      <source>{name} could not be compared. See the findings.</source>
      <translation>无法比较 {name}。请查看问题列表。</translation>
    </message>
    <message>
      <source>{name} fits several graphs. Choose one of: {names}.</source>
      <translation>{name} 对应多个图。请从中选择一个：{names}。</translation>
    </message>
    <message>
      <source>{name} gives each of the {count:,} kernels one owner.</source>
      <translation>{name} 中，{count:,} 个 Kernel 各有唯一归属。</translation>
    </message>
    <message>
      <source>{name} gives no value to compute with.</source>
      <translation>{name} 没有可用于计算的值。</translation>
    </message>
    <message>
      <source>{name} got its outputs after its input, so the wire is not made.</source>
      <translation>{name} 在连接输入之后才创建输出，因此连线不会建立。</translation>
    </message>
    <message>
      <source>{name} has changes that are not saved.</source>
      <translation>{name} 有未保存的更改。</translation>
    </message>
    <message>
      <source>{name} has index {index}, but running this script would give it {place}: the toolchain numbers the {op} nodes of a bare graph by position.</source>
      <translation>{name} 的索引为 {index}，但运行此脚本会得到 {place}：工具链按位置为独立图的 {op} 节点编号。</translation>
    </message>
    <message>
      <source>{name} has no effect unless {needed} is true.</source>
      <translation>只有 {needed} 为 true 时，{name} 才生效。</translation>
    </message>
    <message>
      <source>{name} has no entry under kernels, and so no shape_semantic.</source>
      <translation>{name} 在 kernels 下没有条目，因此也没有 shape_semantic。</translation>
    </message>
    <message>
      <source>{name} has no usable start and end. Times that need them are withheld.</source>
      <translation>{name} 没有可用的起止时间，依赖它们的耗时不予显示。</translation>
    </message>
    <message>
      <source>{name} has not been read.</source>
      <translation>尚未读取 {name}。</translation>
    </message>
    <message>
      <source>{name} has {count} bytes, which is no whole number of {dtype}.</source>
      <translation>{name} 有 {count} 字节，不是整数个 {dtype}。</translation>
    </message>
    <message>
      <source>{name} has {given} elements of {dtype}, but the kernel writes {wanted}. Check the sizes and the dtype.</source>
      <translation>{name} 有 {given} 个 {dtype} 元素，但 Kernel 写出 {wanted} 个。请检查大小和数据类型。</translation>
    </message>
    <message>
      <source>{name} holds something other than this graph's golden data.</source>
      <translation>{name} 中的内容不是此图的标杆数据。</translation>
    </message>
    <message>
      <source>{name} is a graph of the graph engine, not an Asc graph. Save it as .ascg.</source>
      <translation>{name} 是图引擎的图，不是 Asc 图。请保存为 .ascg。</translation>
    </message>
    <message>
      <source>{name} is a pass of another CANN release. Check that yours has it.</source>
      <translation>{name} 是其他 CANN 版本的 Pass。请确认你的版本中有它。</translation>
    </message>
    <message>
      <source>{name} is added to two graphs.</source>
      <translation>{name} 被加入了两个图。</translation>
    </message>
    <message>
      <source>{name} is already in the graph, so its list of inputs is not taken.</source>
      <translation>{name} 已经在图中，因此它的输入列表不会生效。</translation>
    </message>
    <message>
      <source>{name} is already known.</source>
      <translation>{name} 已在列表中。</translation>
    </message>
    <message>
      <source>{name} is an attribute of the graph engine, which an Asc graph does not hold.</source>
      <translation>{name} 是图引擎的属性，Asc 图不保存它。</translation>
    </message>
    <message>
      <source>{name} is an option that only the value false disables, so “{entry}” enables it.</source>
      <translation>{name} 是只有 false 才能禁用的选项，因此“{entry}”会启用它。</translation>
    </message>
    <message>
      <source>{name} is an option, not a pass.</source>
      <translation>{name} 是选项，不是 Pass。</translation>
    </message>
    <message>
      <source>{name} is in no graph yet, so the wire from it is not made.</source>
      <translation>{name} 还不在任何图中，因此从它出发的连线不会建立。</translation>
    </message>
    <message>
      <source>{name} is left out. {reason}</source>
      <translation>已略过 {name}。{reason}</translation>
    </message>
    <message>
      <source>{name} is listed twice.</source>
      <translation>{name} 重复出现。</translation>
    </message>
    <message>
      <source>{name} is no longer in the config, so nothing was changed.</source>
      <translation>{name} 已不在配置中，因此未作修改。</translation>
    </message>
    <message>
      <source>{name} is not a function.</source>
      <translation>{name} 不是函数。</translation>
    </message>
    <message>
      <source>{name} is not a fusion pass, so the fusion switch file has no effect on it.</source>
      <translation>{name} 不是融合 Pass，融合开关文件对它无效。</translation>
    </message>
    <message>
      <source>{name} is not a known device. Use one of: {names}.</source>
      <translation>{name} 不是已知的设备。请使用以下之一：{names}。</translation>
    </message>
    <message>
      <source>{name} is not defined.</source>
      <translation>{name} 未定义。</translation>
    </message>
    <message>
      <source>{name} is not known in a formula.</source>
      <translation>公式中无法识别 {name}。</translation>
    </message>
    <message>
      <source>{name} is not wired to any graph, so it was left out.</source>
      <translation>{name} 未连接到任何图，已省略。</translation>
    </message>
    <message>
      <source>{name} is off, but graphs may need it to compile or to give right results.</source>
      <translation>{name} 已关闭，但图可能需要它才能编译或得到正确结果。</translation>
    </message>
    <message>
      <source>{name} is read only from {variable}.</source>
      <translation>{name} 只从 {variable} 读取。</translation>
    </message>
    <message>
      <source>{name} is set again later in the switch string, and “{entry}” wins.</source>
      <translation>{name} 在开关字符串的后面再次设置，以“{entry}”为准。</translation>
    </message>
    <message>
      <source>{name} is set again later, and only the last value counts.</source>
      <translation>{name} 在后面再次设置，只有最后的值生效。</translation>
    </message>
    <message>
      <source>{name} is shown as it was before {origin}, which is not in this file and may change it.</source>
      <translation>{name} 按调用 {origin} 之前的状态显示。该函数不在这个文件中，可能会修改它。</translation>
    </message>
    <message>
      <source>{name} is shown as it was first handed over, without what follows here.</source>
      <translation>{name} 按第一次交出时的状态显示，不含此处及之后的修改。</translation>
    </message>
    <message>
      <source>{name} is still used by {users}.</source>
      <translation>{name} 仍被 {users} 使用。</translation>
    </message>
    <message>
      <source>{name} is taken from a null pointer, so the code would crash here.</source>
      <translation>{name} 取自空指针，代码会在这里崩溃。</translation>
    </message>
    <message>
      <source>{name} is written.</source>
      <translation>已写入 {name}。</translation>
    </message>
    <message>
      <source>{name} is {given}, but the input is {dtype}. Save it as numbers of that kind.</source>
      <translation>{name} 为 {given}，但该输入为 {dtype}。请保存为该类数值。</translation>
    </message>
    <message>
      <source>{name} is {given}, but {node} is {wanted}.</source>
      <translation>{name} 为 {given}，但 {node} 为 {wanted}。</translation>
    </message>
    <message>
      <source>{name} is {size} here but {known} in the model.</source>
      <translation>{name} 在此处为 {size}，但在模型中为 {known}。</translation>
    </message>
    <message>
      <source>{name} itself</source>
      <translation>{name} 本身</translation>
    </message>
    <message>
      <source>{name} joins the axis that it reduces, and the compiler then takes that axis to have size 1.</source>
      <translation>{name} 拼接的正是它所归约的轴，编译器因此把该轴的大小当作 1。</translation>
    </message>
    <message>
      <source>{name} keeps running.</source>
      <translation>{name} 仍会运行。</translation>
    </message>
    <message>
      <source>{name} means one thing in NumPy and another in PyTorch. Write np.{name} or torch.{name}.</source>
      <translation>{name} 在 NumPy 和 PyTorch 中含义不同。请写成 np.{name} 或 torch.{name}。</translation>
    </message>
    <message>
      <source>{name} needs a shape_semantic.</source>
      <translation>{name} 需要 shape_semantic。</translation>
    </message>
    <message>
      <source>{name} needs two values, separated by a comma.</source>
      <translation>{name} 需要两个值，以逗号分隔。</translation>
    </message>
    <message>
      <source>{name} reads {source}, which is in another graph.</source>
      <translation>{name} 读取的 {source} 位于另一张图中。</translation>
    </message>
    <message>
      <source>{name} should have a shape_semantic, though perf-breakdown does not ask for one.</source>
      <translation>{name} 应当有 shape_semantic，尽管 perf-breakdown 并不要求。</translation>
    </message>
    <message>
      <source>{name} stages</source>
      <translation>{name} 的各阶段</translation>
    </message>
    <message>
      <source>{name} stands for a count, and has no value at this size.</source>
      <translation>{name} 表示元素个数，在这个大小下没有值。</translation>
    </message>
    <message>
      <source>{name} stays off.</source>
      <translation>{name} 仍保持关闭。</translation>
    </message>
    <message>
      <source>{name} takes a whole number from 0 to {maximum}, not “{value}”.</source>
      <translation>{name} 的取值为 0 到 {maximum} 的整数，而不是“{value}”。</translation>
    </message>
    <message>
      <source>{name} takes one of {choices}, not “{value}”.</source>
      <translation>{name} 的取值为 {choices} 之一，而不是“{value}”。</translation>
    </message>
    <message>
      <source>{name} takes one value.</source>
      <translation>{name} 只接受一个值。</translation>
    </message>
    <message>
      <source>{name} takes {time} ({share}).</source>
      <translation>{name} 耗时 {time}（{share}）。</translation>
    </message>
    <message>
      <source>{name} takes {time}, and such a layer usually {usual}. Slow layers: {count}, costing {excess}.</source>
      <translation>{name} 耗时 {time}，而同类层通常为 {usual}。慢层共 {count} 个，多耗 {excess}。</translation>
    </message>
    <message>
      <source>{name} was changed after it was imported. Saving undoes those changes.</source>
      <translation>{name} 在导入之后被修改过。保存会覆盖这些修改。</translation>
    </message>
    <message>
      <source>{name} was left out. {reason}</source>
      <translation>已省略 {name}。{reason}</translation>
    </message>
    <message>
      <source>{name} was not followed to its end. {reason}</source>
      <translation>{name} 未能求值到结尾。{reason}</translation>
    </message>
    <message>
      <source>{name} was not imported: scripts are read, never run.</source>
      <translation>未导入 {name}：脚本只会被读取，不会被运行。</translation>
    </message>
    <message>
      <source>{name} was taken as the axis of {graph}. Other axes have that name too, and are now: {others}.</source>
      <translation>{name} 被理解为 {graph} 的轴。其他同名的轴现在是：{others}。</translation>
    </message>
    <message>
      <source>{name} was written, but the graph has errors:</source>
      <translation>已写入 {name}，但图中有错误：</translation>
    </message>
    <message>
      <source>{name} was written. Note:</source>
      <translation>已写入 {name}。请注意：</translation>
    </message>
    <message>
      <source>{name} went from {before} to {after}.</source>
      <translation>{name} 从 {before} 变为 {after}。</translation>
    </message>
    <message>
      <source>{name} works on its last axis, so a new axis can only go outermost.</source>
      <translation>{name} 作用于最后一个轴，因此新轴只能放在最外层。</translation>
    </message>
    <message>
      <source>{name} would get the new axis, but a Gather needs it as it is.</source>
      <translation>{name} 将获得新轴，但某个 Gather 要求它保持原样。</translation>
    </message>
    <message>
      <source>{name}, in the graph that it wraps, has no index. Give it one.</source>
      <translation>其子图中的 {name} 没有索引，请指定一个。</translation>
    </message>
    <message>
      <source>{name}, line {line}</source>
      <translation>{name}，第 {line} 行</translation>
    </message>
    <message>
      <source>{name}, rank {rank}</source>
      <translation>{name}，Rank {rank}</translation>
    </message>
    <message>
      <source>{name}: size {old} would become {new}.</source>
      <translation>{name}：大小 {old} 将变为 {new}。</translation>
    </message>
    <message>
      <source>{name}: value {old} cannot follow to this size.</source>
      <translation>{name}：值 {old} 无法随这个大小改变。</translation>
    </message>
    <message>
      <source>{name}: value {old} may be any power of a size of 1. Set it yourself.</source>
      <translation>{name}：值 {old} 可能是大小 1 的任意次幂。请自行设置。</translation>
    </message>
    <message>
      <source>{name}: value {old} would become {new}, as {formula}.</source>
      <translation>{name}：值 {old} 将按 {formula} 变为 {new}。</translation>
    </message>
    <message>
      <source>{name}: {field} {old} would become {new}.</source>
      <translation>{name}：{field} {old} 将变为 {new}。</translation>
    </message>
    <message>
      <source>{name}={size} cannot be checked: no shapes were recorded.</source>
      <translation>无法检查 {name}={size}：未记录形状。</translation>
    </message>
    <message>
      <source>{node} has no value. {reason}</source>
      <translation>{node} 没有值。{reason}</translation>
    </message>
    <message>
      <source>{node} in {graph} has no value: {reason}</source>
      <translation>{graph} 中的 {node} 没有值：{reason}</translation>
    </message>
    <message>
      <source>{node} in {graph} works on partial results by tile, so this is no whole kernel. Run its hint graph.</source>
      <translation>{graph} 中的 {node} 处理的是各分块的部分结果，因此这不是完整的 Kernel。请运行它的 hint 图。</translation>
    </message>
    <message>
      <source>{node}, temporary: {size}</source>
      <translation>{node}，临时空间：{size}</translation>
    </message>
    <message>
      <source>{old} was split into {new}.</source>
      <translation>{old} 被切分为 {new}。</translation>
    </message>
    <message>
      <source>{old} were merged into {new}.</source>
      <translation>{old} 被合并为 {new}。</translation>
    </message>
    <message>
      <source>{old} were split and merged into {new}.</source>
      <translation>{old} 经切分与合并成为 {new}。</translation>
    </message>
    <message>
      <source>{op} belongs in a FusedGraph.</source>
      <translation>{op} 只能用于 FusedGraph。</translation>
    </message>
    <message>
      <source>{op} cannot be the name of a class.</source>
      <translation>{op} 不能用作类名。</translation>
    </message>
    <message>
      <source>{op} does not exist on {soc}.</source>
      <translation>{soc} 不支持 {op}。</translation>
    </message>
    <message>
      <source>{op} has no input {name}. Its inputs are: {ports}.</source>
      <translation>{op} 没有输入 {name}。其输入为：{ports}。</translation>
    </message>
    <message>
      <source>{op} has no inputs.</source>
      <translation>{op} 没有输入。</translation>
    </message>
    <message>
      <source>{op} has no meaning for bool. Cast the operands to a number.</source>
      <translation>{op} 对 bool 没有意义。请将操作数转换为数值类型。</translation>
    </message>
    <message>
      <source>{op} has no meaning for these dtypes and attributes.</source>
      <translation>{op} 对这些 dtype 和属性没有定义。</translation>
    </message>
    <message>
      <source>{op} has no spelling in NumPy, so {name} has no formula.</source>
      <translation>{op} 没有对应的 NumPy 写法，因此 {name} 没有公式。</translation>
    </message>
    <message>
      <source>{op} has only {count} inputs. Cut the other wires.</source>
      <translation>{op} 只有 {count} 个输入。请断开多余的连线。</translation>
    </message>
    <message>
      <source>{op} has only {count} outputs.</source>
      <translation>{op} 只有 {count} 个输出。</translation>
    </message>
    <message>
      <source>{op} is a custom op with no formula, so it cannot be run.</source>
      <translation>{op} 是没有公式的自定义算子，无法运行。</translation>
    </message>
    <message>
      <source>{op} is a custom op. The toolchain lacks it, so it cannot compile this graph.</source>
      <translation>{op} 是自定义算子。工具链中没有该算子，无法编译此图。</translation>
    </message>
    <message>
      <source>{op} is given too many inputs.</source>
      <translation>{op} 的输入过多。</translation>
    </message>
    <message>
      <source>{op} is not a known op.</source>
      <translation>{op} 不是已知的算子。</translation>
    </message>
    <message>
      <source>{op} is not in the catalogue, so its ports may not be those of the toolchain.</source>
      <translation>{op} 不在算子库中，其端口可能与工具链不一致。</translation>
    </message>
    <message>
      <source>{op} is not in the catalogue, so its view is taken on trust.</source>
      <translation>{op} 不在算子库中，因此其视图未经校验。</translation>
    </message>
    <message>
      <source>{op} is not in the catalogue. The code runs only on a toolchain that has it.</source>
      <translation>{op} 不在算子库中。代码只能在含有该算子的工具链上运行。</translation>
    </message>
    <message>
      <source>{op} must wrap a HintGraph.</source>
      <translation>{op} 必须包含一个 HintGraph。</translation>
    </message>
    <message>
      <source>{op} takes {count} inputs. Cut the other wires.</source>
      <translation>{op} 接受 {count} 个输入。请断开多余的连线。</translation>
    </message>
    <message>
      <source>{outside} of {count} outside the tolerance. Largest error {absolute}, relative {relative}. Cosine {cosine}.</source>
      <translation>{count} 个元素中有 {outside} 个超出容差。最大绝对误差 {absolute}，最大相对误差 {relative}。余弦相似度 {cosine}。</translation>
    </message>
    <message>
      <source>{owner} lists kernel {index}, but the step's last is {last}.</source>
      <translation>{owner} 列出了 Kernel {index}，但此 Step 的最后一个是 {last}。</translation>
    </message>
    <message>
      <source>{position} is {ours} here, and {theirs} on the device.</source>
      <translation>{position} 在此处为 {ours}，在设备上为 {theirs}。</translation>
    </message>
    <message>
      <source>{shape} does not end in {end}.</source>
      <translation>{shape} 不以 {end} 结尾。</translation>
    </message>
    <message>
      <source>{shape} fits no tensor on its side, in that order: {shapes}.</source>
      <translation>{shape} 按此顺序与同侧的任何张量都不匹配：{shapes}。</translation>
    </message>
    <message>
      <source>{signature} needs arguments to give a graph.</source>
      <translation>{signature} 需要实参才能给出图。</translation>
    </message>
    <message>
      <source>{size} is not among the recorded sizes: {shapes}.</source>
      <translation>{size} 不在已记录的大小中：{shapes}。</translation>
    </message>
    <message>
      <source>{soc} only</source>
      <translation>仅 {soc}</translation>
    </message>
    <message>
      <source>{text} divides by zero.</source>
      <translation>{text} 的除数为零。</translation>
    </message>
    <message>
      <source>{text} gives the negative size {size}.</source>
      <translation>{text} 得到负的大小 {size}。</translation>
    </message>
    <message>
      <source>{text} is not a dtype. Use a name such as float32, float16 or int32.</source>
      <translation>{text} 不是 dtype。请使用 float32、float16、int32 等名称。</translation>
    </message>
    <message>
      <source>{text} is not a whole number.</source>
      <translation>{text} 不是整数。</translation>
    </message>
    <message>
      <source>{text} is not one value in protobuf text.</source>
      <translation>{text} 不是 protobuf 文本中的单个值。</translation>
    </message>
    <message>
      <source>{text} is too large for a size.</source>
      <translation>{text} 过大，不能用作大小。</translation>
    </message>
    <message>
      <source>{text} is {exact}, but overflows in the graph engine.</source>
      <translation>{text} 等于 {exact}，但在图引擎中会溢出。</translation>
    </message>
    <message>
      <source>{text} is {exact}, but the graph engine gets {theirs}, as it uses C's doubles, 32-bit and octal literals.</source>
      <translation>{text} 等于 {exact}，但图引擎使用 C 语言的 double、32 位及八进制字面量，得到的是 {theirs}。</translation>
    </message>
    <message>
      <source>{text} takes a root of a negative number.</source>
      <translation>{text} 对负数开方。</translation>
    </message>
    <message>
      <source>{thing} has no attribute {name}.</source>
      <translation>{thing} 没有属性 {name}。</translation>
    </message>
    <message>
      <source>{type} has no source_ref.</source>
      <translation>{type} 缺少 source_ref。</translation>
    </message>
    <message>
      <source>{type}: layers</source>
      <translation>{type}：层</translation>
    </message>
    <message>
      <source>{type}: source</source>
      <translation>{type}：源码位置</translation>
    </message>
    <message>
      <source>{value} does not fit {dtype}.</source>
      <translation>{value} 超出 {dtype} 的范围。</translation>
    </message>
    <message>
      <source>{value} is not allowed: {reason}</source>
      <translation>不允许 {value}：{reason}</translation>
    </message>
    <message>
      <source>{verdict}: {reason}</source>
      <translation>{verdict}：{reason}</translation>
    </message>
    <message>
      <source>{wanted} is needed here, not {given}.</source>
      <translation>此处需要 {wanted}，而不是 {given}。</translation>
    </message>
    <message>
      <source>{what} is 0, so the tensor is empty. Make it 1 or more.</source>
      <translation>{what}：值为 0，因此张量为空。请改为 1 或更大。</translation>
    </message>
    <message>
      <source>{what} is {ours} here and {theirs} in the manifest.</source>
      <translation>{what} 在此处为 {ours}，在清单中为 {theirs}。</translation>
    </message>
    <message>
      <source>{what} is {size}, which is negative. Make it 1 or more.</source>
      <translation>{what}：{size} 是负数。请改为 1 或更大。</translation>
    </message>
    <message>
      <source>{what} is {size}, which is not a whole number. Round it with // or ceil().</source>
      <translation>{what}：{size} 不是整数。请用 // 或 ceil() 取整。</translation>
    </message>
    <message>
      <source>{what} is {size}, which may not be a whole number. Round it with // or ceil().</source>
      <translation>{what}是 {size}，可能不是整数。请用 // 或 ceil() 取整。</translation>
    </message>
    <message>
      <source>{what} is {text}, which the toolchain cannot read: it takes only its own spelling. Enter it again.</source>
      <translation>{what}：{text} 无法被工具链读取，它只接受自己的写法。请重新输入。</translation>
    </message>
    <message>
      <source>{why} Overridden: {others}</source>
      <translation>{why}被覆盖的设置：{others}</translation>
    </message>
    <message>
      <source>~ changed</source>
      <translation>~ 修改</translation>
    </message>
    <message>
      <source>“{form}” is not one of the forms {forms}.</source>
      <translation>“{form}”不是可用的形式：{forms}。</translation>
    </message>
    <message>
      <source>“{key}” is not a known option key. It is kept, and changes no pass.</source>
      <translation>“{key}”不是已知的选项键。已保留，但不影响任何 Pass。</translation>
    </message>
    <message>
      <source>“{name}” cannot name a symbol. Start with a letter A-Z, go on with letters, digits or _, and avoid the toolchain's own words, such as Max.</source>
      <translation>“{name}”不能用作符号名。须以字母 A-Z 开头，后接字母、数字或 _，并避开 Max 等工具链保留字。</translation>
    </message>
    <message>
      <source>“{name}” has two priorities.</source>
      <translation>“{name}”有两个优先级。</translation>
    </message>
    <message>
      <source>“{name}” in the fusion switch file names no pass: it holds a space, a BOM or a wide character.</source>
      <translation>融合开关文件中的“{name}”不对应任何 Pass：其中含有空格、BOM 或全角字符。</translation>
    </message>
    <message>
      <source>“{name}” is given twice. Keep one.</source>
      <translation>“{name}”出现了两次。请只保留一个。</translation>
    </message>
    <message>
      <source>“{name}” is named a second time, which the engine refuses.</source>
      <translation>“{name}”重复出现，引擎会拒绝。</translation>
    </message>
    <message>
      <source>“{name}” is not Name:on or Name:off. The engine allows no comments or other text.</source>
      <translation>“{name}”不是 Name:on 或 Name:off。引擎不允许注释或其他文本。</translation>
    </message>
    <message>
      <source>“{name}” is not a known flag. It is kept.</source>
      <translation>“{name}”不是已知参数，已保留。</translation>
    </message>
    <message>
      <source>“{name}” is not a section. The sections are GraphFusion and UBFusion.</source>
      <translation>“{name}”不是有效的段。有效的段为 GraphFusion 和 UBFusion。</translation>
    </message>
    <message>
      <source>“{name}” is not in the list of known passes, which is incomplete. It is kept.</source>
      <translation>“{name}”不在已知 Pass 列表中（该列表并不完整），已保留。</translation>
    </message>
    <message>
      <source>“{name}” is not one of Switch, Priority and ExceptionalPassOfO1Level.</source>
      <translation>“{name}”不是 Switch、Priority 或 ExceptionalPassOfO1Level。</translation>
    </message>
    <message>
      <source>“{name}” is not one of Top, Main and Down.</source>
      <translation>“{name}”不是 Top、Main 或 Down。</translation>
    </message>
    <message>
      <source>“{name}” is not one of the columns {names}.</source>
      <translation>“{name}”不是可用的列。可用的列：{names}。</translation>
    </message>
    <message>
      <source>“{name}” must hold an array of names.</source>
      <translation>“{name}”的值必须是名称数组。</translation>
    </message>
    <message>
      <source>“{name}” must hold an object.</source>
      <translation>“{name}”的值必须是对象。</translation>
    </message>
    <message>
      <source>“{name}” needs whole numbers in match_times and effect_times.</source>
      <translation>“{name}”的 match_times 和 effect_times 必须是整数。</translation>
    </message>
    <message>
      <source>“{ref}” is not of the form file:line or file:first-last.</source>
      <translation>“{ref}”不符合 file:line 或 file:first-last 的格式。</translation>
    </message>
    <message>
      <source>“{ref}” lies past the file's {count} lines.</source>
      <translation>“{ref}”超出了文件的 {count} 行。</translation>
    </message>
    <message>
      <source>“{text}” cannot stand in an input. Use a symbol such as s0 or v0, a number, or null.</source>
      <translation>“{text}”不能用于输入。请使用 s0、v0 等符号、数字或 null。</translation>
    </message>
    <message>
      <source>“{text}” comes again later in the fusion switch file, and only the last one counts.</source>
      <translation>“{text}”在融合开关文件的后面再次出现，只有最后一次生效。</translation>
    </message>
    <message>
      <source>“{text}” does not belong here.</source>
      <translation>“{text}”不应出现在此处。</translation>
    </message>
    <message>
      <source>“{text}” is known only when the script runs, and may hold more options.</source>
      <translation>“{text}”要到脚本运行时才能确定，其中可能还有其他选项。</translation>
    </message>
    <message>
      <source>“{text}” is neither a number nor a symbol.</source>
      <translation>“{text}”既不是数字，也不是符号。</translation>
    </message>
    <message>
      <source>“{word}” is not quoted. The shell ends the command at its first semicolon, and the rest is lost.</source>
      <translation>“{word}”未加引号。shell 会在第一个分号处结束命令，其余内容将丢失。</translation>
    </message>
    <message>
      <source>…and {count} more.</source>
      <translation>…另有 {count} 项。</translation>
    </message>
    <message>
      <source>− removed</source>
      <translation>− 删除</translation>
    </message>
    <message>
      <source>★ marks the representative step.</source>
      <translation>★ 表示代表性 Step。</translation>
    </message>
  </context>
</TS>
