package io.reactivedata.spring;

import io.reactivedata.Engine;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.task.ThreadPoolTaskExecutorCustomizer;
import org.springframework.boot.task.ThreadPoolTaskSchedulerCustomizer;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.scheduling.concurrent.ExecutorConfigurationSupport;

/** Makes an {@link Engine}, unless the application has one, and has all the application's datasets run on it. */
@AutoConfiguration
@EnableConfigurationProperties(ReactiveDataProperties.class)
public final class ReactiveDataAutoConfiguration {
    /** By the time that it is closed, {@link EngineLifecycle} has given its runs their time. */
    @Bean
    @ConditionalOnMissingBean
    Engine reactiveDataEngine(ReactiveDataProperties properties) {
        return properties.engine().closeTimeout(Duration.ZERO).build();
    }

    @Bean
    EngineLifecycle reactiveDataLifecycle(
            Engine engine, ReactiveDataProperties properties, ApplicationContext context) {
        return new EngineLifecycle(engine, properties.shutdownTimeout(), context);
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    ThreadPoolTaskSchedulerCustomizer reactiveDataSchedulerThreads(Engine engine) {
        return scheduler -> scheduler.setThreadFactory(threadsOn(engine, scheduler));
    }

    @Bean
    @Order(Ordered.HIGHEST_PRECEDENCE)
    ThreadPoolTaskExecutorCustomizer reactiveDataExecutorThreads(Engine engine) {
        return executor -> executor.setThreadFactory(threadsOn(engine, executor));
    }

    /** Keeps scheduled and asynchronous methods on their own engine when another context starts in the JVM. */
    private static ThreadFactory threadsOn(Engine engine, ExecutorConfigurationSupport pool) {
        return work -> pool.newThread(() -> engine.runAsDefault(work));
    }
}
