      <Item$INDEX>
        <Filename Value="$UNIT.pas"/>
        <UnitName Value="$UNIT"/>
      </Item$INDEX>
