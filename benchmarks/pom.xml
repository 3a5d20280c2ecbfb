<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.reactivedata</groupId>
    <artifactId>reactive-data-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>reactive-data-benchmarks</artifactId>
  <description>Whole jobs beside the peers, and JMH kernels</description>

  <dependencies>
    <dependency>
      <groupId>io.reactivedata</groupId>
      <artifactId>reactive-data-parquet</artifactId>
    </dependency>
    <dependency>
      <groupId>io.reactivedata</groupId>
      <artifactId>reactive-data-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>io.reactivedata</groupId>
      <artifactId>reactive-data-json</artifactId>
    </dependency>
  </dependencies>
</project>
