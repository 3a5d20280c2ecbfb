package io.reactivedata.spring;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.Handle;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** The jar is compiled against one Spring and runs on two, where the same source can mean another method. */
class LinkageTest {
    private final Set<String> found = new TreeSet<>();
    private final Set<String> missing = new TreeSet<>();

    @Test
    void everyMemberThatTheStarterUsesExists() throws IOException {
        String classes = Download.class.getResource("Download.class").toString().replace("Download.class", "*.class");
        for (Resource file : new PathMatchingResourcePatternResolver().getResources(classes)) {
            new ClassReader(file.getContentAsByteArray()).accept(new Uses(), ClassReader.SKIP_DEBUG);
        }

        assertThat(found).anyMatch(member -> member.contains("HttpHeaders.getFirst"));
        assertThat(missing).isEmpty();
    }

    private void check(String owner, String name, String descriptor) {
        if (owner.matches("(org/springframework|reactor|io/netty|io/micrometer)/.*")) {
            (exists(owner.replace('/', '.'), name, descriptor) ? found : missing).add(owner + "." + name + descriptor);
        }
    }

    private static boolean exists(String owner, String name, String descriptor) {
        if (!ClassUtils.isPresent(owner, null)) {
            return false;
        }
        Class<?> type = ClassUtils.resolveClassName(owner, null);
        if (!descriptor.startsWith("(")) {
            return ReflectionUtils.findField(type, name) != null;
        }
        return name.equals("<init>")
                ? Stream.of(type.getDeclaredConstructors())
                        .anyMatch(known -> Type.getConstructorDescriptor(known).equals(descriptor))
                : Stream.concat(Stream.of(type.getMethods()), Stream.of(ReflectionUtils.getAllDeclaredMethods(type)))
                        .anyMatch(known -> known.getName().equals(name)
                                && Type.getMethodDescriptor(known).equals(descriptor));
    }

    private final class Uses extends ClassVisitor {
        Uses() {
            super(SpringAsmInfo.ASM_VERSION);
        }

        @Override
        public MethodVisitor visitMethod(int access, String method, String type, String generic, String[] thrown) {
            return new MethodVisitor(api) {
                @Override
                public void visitMethodInsn(
                        int opcode, String owner, String name, String descriptor, boolean isInterface) {
                    check(owner, name, descriptor);
                }

                @Override
                public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                    check(owner, name, descriptor);
                }

                @Override
                public void visitInvokeDynamicInsn(
                        String name, String descriptor, Handle bootstrap, Object... arguments) {
                    for (Object argument : arguments) {
                        if (argument instanceof Handle target) {
                            check(target.getOwner(), target.getName(), target.getDesc());
                        }
                    }
                }
            };
        }
    }
}
