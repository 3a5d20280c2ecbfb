<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.reactivedata</groupId>
    <artifactId>reactive-data-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>reactive-data-benchmarks-postgres</artifactId>
  <description>A load of PostgreSQL beside a raw COPY, apart so that the other benchmarks have no database</description>

  <dependencies>
    <dependency>
      <groupId>io.reactivedata</groupId>
      <artifactId>reactive-data-r2dbc</artifactId>
    </dependency>
    <dependency>
      <groupId>io.reactivedata</groupId>
      <artifactId>reactive-data-test-postgres</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <!-- The compiler warns about the JDBC driver's annotations without it. -->
      <groupId>org.checkerframework</groupId>
      <artifactId>checker-qual</artifactId>
      <version>3.52.0</version>
    </dependency>
  </dependencies>
</project>
