<featureModel><struct><and name="r"><attribute name="p" value="2"/><alt mandatory="true" name="g"><feature name="a"/><feature name="b"/></alt>
<or name="h"><feature name="c"/><feature name="d"/></or></and></struct><constraints><rule><imp><var>a</var><not><conj><var>c</var><var>d</var></conj></not></imp></rule>
<rule><eq><var>b</var><atmost1><var>c</var><var>d</var></atmost1></eq></rule></constraints></featureModel>
