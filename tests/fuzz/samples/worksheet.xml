<all><sheet name="A" id="1"/><Relationship Id="1" Type="x/styles" Target="/all"/>
<Relationship Id="2" Type="x/sharedStrings" Target="/all"/><Relationship Id="3" Type="x/officeDocument" Target="/all"/>
<numFmts><numFmt numFmtId="164" formatCode="d-mmm"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs>
<si><r><t>na</t></r><r><t>me</t></r></si>
<row r="2"><c r="A2" t="s"><v>0</v></c><c t="inlineStr"><is><t>hp</t></is></c></row>
<row><c t="b"><v>1</v></c><c r="B3" s="1"><f>1+1</f><v>45000.5</v></c></row><row><c r="B4"><v>2</v></c></row>
<mergeCell ref="A3:A4"/></all>
