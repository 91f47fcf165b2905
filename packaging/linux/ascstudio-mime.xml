<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ascg">
    <comment>Asc Studio document</comment>
    <comment xml:lang="zh_CN">Asc Studio 文档</comment>
    <sub-class-of type="application/json"/>
    <icon name="ascstudio"/>
    <glob pattern="*.ascg"/>
  </mime-type>
</mime-info>
