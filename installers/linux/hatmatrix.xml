<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hatmatrix">
    <comment>Hat Matrix document</comment>
    <sub-class-of type="application/json"/>
    <icon name="hatmatrix"/>
    <glob pattern="*.hatmatrix"/>
  </mime-type>
</mime-info>
