<Room ID="a" width="3" height="3">
  <Tiles>
    <Tile PosX="0" PosY="0" value="FLOOR"/>
    <Tile PosX="0" PosY="1" value="DOOR"/>
    <Tile PosX="0" PosY="2" value="WALL" immutable="true"/>
    <Tile PosX="1" PosY="0" value="ENEMY"/>
    <Tile PosX="1" PosY="1" value="FLOOR"/>
    <Tile PosX="1" PosY="2" value="TREASURE"/>
    <Tile PosX="2" PosY="0" value="FLOOR"/>
    <Tile PosX="2" PosY="1" value="DOOR"/>
    <Tile PosX="2" PosY="2" value="FLOOR"/>
  </Tiles>
  <Customs/>
</Room>
