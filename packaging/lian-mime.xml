<?xml version="1.0" encoding="UTF-8"?>
<!-- Other programs use .lib, .ron and .zip too, so those types are told by their content. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-piskvork-game">
    <comment>Piskvork game</comment>
    <comment xml:lang="zh_CN">Piskvork 棋谱</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.psq"/>
  </mime-type>
  <mime-type type="application/x-renlib">
    <comment>RenLib library</comment>
    <comment xml:lang="zh_CN">RenLib 棋谱库</comment>
    <magic><match type="string" offset="0" value="\xffRenLib\xff"/></magic>
  </mime-type>
  <mime-type type="application/x-renju-database">
    <comment>Renju game database</comment>
    <comment xml:lang="zh_CN">连珠对局数据库</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.rif"/>
  </mime-type>
  <mime-type type="application/x-lian-level">
    <comment>Lian level</comment>
    <comment xml:lang="zh_CN">连的关卡</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.level.ron"/>
    <magic priority="30">
      <match type="string" offset="0:512" value="layout: [">
        <match type="string" offset="0:512" value="name: "/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/x-lian-mod">
    <comment>Lian mod</comment>
    <comment xml:lang="zh_CN">连的模组</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.zip"/>
    <magic priority="70">
      <match type="string" offset="0" value="PK\003\004">
        <match type="string" offset="30:300" value="mod.ron"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
