package io.reactivedata.benchmarks.jobs;

/** The jobs that DuckDB and Spark run as the same SQL. Each gives one row: the three parts of an {@link Answer}. */
public final class Queries {
    private Queries() {}

    /** Weighs each group by its key, so that rows in the wrong group show. */
    public static String group(String lineitem) {
        return """
                SELECT count(*), CAST(sum(n * (ascii(returnflag) + 256 * ascii(linestatus))) AS BIGINT),
                    sum(qty + base + net + charge + avg_qty + avg_price + avg_discount)
                FROM (SELECT returnflag, linestatus, sum(quantity) AS qty, sum(extendedprice) AS base,
                        sum(extendedprice * (1 - discount)) AS net,
                        sum(extendedprice * (1 - discount) * (1 + tax)) AS charge,
                        avg(quantity) AS avg_qty, avg(extendedprice) AS avg_price, avg(discount) AS avg_discount,
                        count(*) AS n
                    FROM\s""" + lineitem + " WHERE shipdate <= DATE '1998-09-02' GROUP BY returnflag, linestatus)";
    }

    public static String manyGroups(String lineitem) {
        return "SELECT count(*), CAST(coalesce(sum(orderkey), 0) AS BIGINT), coalesce(sum(qty), 0)"
                + " FROM (SELECT orderkey, sum(quantity) AS qty FROM " + lineitem
                + " GROUP BY orderkey) WHERE qty > 250";
    }

    public static String join(String lineitem, String orders) {
        return "SELECT count(*), CAST(sum(n * ascii(orderpriority)) AS BIGINT), sum(price)"
                + " FROM (SELECT orderpriority, count(*) AS n, sum(extendedprice) AS price FROM " + lineitem
                + " l JOIN "
                + orders + " o ON l.orderkey = o.orderkey GROUP BY orderpriority)";
    }
}
