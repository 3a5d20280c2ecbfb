<configuration>
  <!-- Many tests make the server log an error. -->
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>target/test.log</file>
    <append>false</append>
    <encoder>
      <pattern>%d{HH:mm:ss.SSS} %level [%thread] %logger{30}: %message%n</pattern>
    </encoder>
  </appender>
  <!-- Writing a file would block an event loop. -->
  <appender name="queue" class="ch.qos.logback.classic.AsyncAppender">
    <appender-ref ref="file"/>
    <neverBlock>true</neverBlock>
  </appender>
  <root level="WARN">
    <appender-ref ref="queue"/>
  </root>
</configuration>
