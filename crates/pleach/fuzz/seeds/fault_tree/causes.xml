<opsa-mef><define-fault-tree name="T"><define-gate name="top"><xor><cardinality min="1" max="2"><event name="a"/><event name="b"/><event name="C.d"/></cardinality>
<nand><house-event name="h"/><not><event name="c"/></not></nand></xor></define-gate><define-component name="C" role="private">
<define-basic-event name="d"><exponential><parameter name="p"/><int value="9"/></exponential></define-basic-event></define-component></define-fault-tree>
<define-CCF-group name="g" model="MGL"><members><basic-event name="a"/><basic-event name="b"/><basic-event name="c"/></members><distribution><float value="0.1"/></distribution>
<factors><factor level="2"><float value="0.2"/></factor><factor level="3"><float value="0.1"/></factor></factors></define-CCF-group>
<model-data><define-house-event name="h"><constant value="true"/></define-house-event><define-parameter name="p" unit="hours-1"><div><pi/><int value="99"/></div></define-parameter></model-data></opsa-mef>
