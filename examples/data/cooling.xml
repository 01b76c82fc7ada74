<?xml version="1.0"?>
<opsa-mef>
  <define-fault-tree name="Cooling">
    <define-gate name="no-cooling">
      <or>
        <basic-event name="leak"/>
        <gate name="no-power"/>
        <gate name="no-pumps"/>
      </or>
    </define-gate>
    <define-gate name="no-power">
      <and>
        <basic-event name="grid"/>
        <basic-event name="diesel"/>
      </and>
    </define-gate>
    <define-gate name="no-pumps">
      <atleast min="2">
        <basic-event name="pump-a"/>
        <basic-event name="pump-b"/>
        <gate name="no-pump-c"/>
      </atleast>
    </define-gate>
    <define-gate name="no-pump-c">
      <or>
        <basic-event name="pump-c"/>
        <basic-event name="grid"/>
      </or>
    </define-gate>
  </define-fault-tree>
  <model-data>
    <define-basic-event name="leak"><float value="0.0001"/></define-basic-event>
    <define-basic-event name="grid"><float value="0.02"/></define-basic-event>
    <define-basic-event name="diesel"><float value="0.05"/></define-basic-event>
    <define-basic-event name="pump-a"><float value="0.01"/></define-basic-event>
    <define-basic-event name="pump-b"><float value="0.01"/></define-basic-event>
    <define-basic-event name="pump-c"><float value="0.03"/></define-basic-event>
  </model-data>
</opsa-mef>
