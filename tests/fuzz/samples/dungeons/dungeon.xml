<Dungeon ID="d">
  <Rooms><Room ID="a"/><Room ID="b"/></Rooms>
  <Connections>
    <Connection ID="c" From="a" FromPosX="2" FromPosY="1" to="b" toPosX="0" toPosY="1"/>
  </Connections>
  <Init ROOM_ID="a" PosX="0" PosY="0"/>
</Dungeon>
