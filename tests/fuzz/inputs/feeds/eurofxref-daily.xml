<?xml version="1.0" encoding="UTF-8"?>
<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01">
 <Cube>
  <Cube time='2026-12-23'><Cube currency='USD' rate='1.25'/><Cube currency='GBP' rate='0.875'/><Cube currency='ISK' rate='150'/></Cube>
  <Cube time='2026-12-22'><Cube currency='USD' rate='1.2'/><Cube currency='GBP' rate='0.9'/></Cube>
 </Cube>
</gesmes:Envelope>
