package io.reactivedata.spring;

import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.observation.ObservationRegistry;
import io.reactivedata.Engine;
import io.reactivedata.monitor.RunListener;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Reports runs to the application's {@link RunListener} beans, and to Micrometer and Actuator where it has those. */
@AutoConfiguration(after = ReactiveDataAutoConfiguration.class)
public final class ReactiveDataMonitorAutoConfiguration {
    /** The listeners stay for as long as the engine, to hear of the runs that closing it ends. */
    @Bean
    SmartInitializingSingleton reactiveDataListeners(
            Engine engine, ObjectProvider<RunListener> listeners, ObjectProvider<ObservationRegistry> observations) {
        return () -> {
            listeners.orderedStream().forEach(engine::addListener);
            observations.ifUnique(registry -> engine.addListener(new RunObserver(registry)));
        };
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class Metrics {
        @Bean
        RunMetrics reactiveDataMetrics(Engine engine) {
            return new RunMetrics(engine);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
    static class Actuator {
        @Bean
        @ConditionalOnAvailableEndpoint
        RunsEndpoint reactiveDataRunsEndpoint(Engine engine) {
            return new RunsEndpoint(engine);
        }
    }
}
