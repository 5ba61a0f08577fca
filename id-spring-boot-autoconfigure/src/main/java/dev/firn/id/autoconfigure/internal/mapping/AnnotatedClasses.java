package dev.firn.id.autoconfigure.internal.mapping;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;
import org.jspecify.annotations.Nullable;

import org.springframework.asm.AnnotationVisitor;
import org.springframework.asm.ClassReader;
import org.springframework.asm.ClassVisitor;
import org.springframework.asm.FieldVisitor;
import org.springframework.asm.MethodVisitor;
import org.springframework.asm.SpringAsmInfo;
import org.springframework.asm.Type;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.ClassUtils;

/**
 * Finds the classes that declare a generated attribute. It reads class files, and so
 * loads none of the others; Spring's own reader does not show fields.
 */
final class AnnotatedClasses {

	private final @Nullable ClassLoader loader;

	private final Map<String, Boolean> generating = new HashMap<>();

	AnnotatedClasses(@Nullable ClassLoader loader) {
		this.loader = loader;
	}

	Set<String> namesIn(List<String> packages) throws IOException {
		Set<String> names = new LinkedHashSet<>();
		var resolver = new PathMatchingResourcePatternResolver(this.loader);
		for (String name : packages) {
			String pattern = "classpath*:" + ClassUtils.convertClassNameToResourcePath(name) + "/**/*.class";
			for (Resource file : resolver.getResources(pattern)) {
				try (InputStream bytes = file.getInputStream()) {
					ClassReader reader = new ClassReader(bytes);
					MemberAnnotations members = new MemberAnnotations();
					reader.accept(members, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
					if (members.names.stream().anyMatch(this::isGenerating)) {
						names.add(ClassUtils.convertResourcePathToClassName(reader.getClassName()));
					}
				}
			}
		}
		return names;
	}

	private boolean isGenerating(String annotation) {
		return this.generating.computeIfAbsent(annotation, (name) -> {
			if (!ClassUtils.isPresent(name, this.loader)) {
				return false;
			}
			Class<?> type = ClassUtils.resolveClassName(name, this.loader);
			return List.of(SnowflakeId.class, BlockId.class, UuidV7Id.class)
				.stream()
				.anyMatch((ours) -> ours == type || MergedAnnotations.from(type).isPresent(ours));
		});
	}

	private static final class MemberAnnotations extends ClassVisitor {

		private final Set<String> names = new HashSet<>();

		MemberAnnotations() {
			super(SpringAsmInfo.ASM_VERSION);
		}

		@Override
		public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object value) {
			return new FieldVisitor(SpringAsmInfo.ASM_VERSION) {
				@Override
				public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
					return note(annotation);
				}
			};
		}

		@Override
		public MethodVisitor visitMethod(int access, String name, String descriptor, String signature,
				String[] exceptions) {
			return new MethodVisitor(SpringAsmInfo.ASM_VERSION) {
				@Override
				public @Nullable AnnotationVisitor visitAnnotation(String annotation, boolean visible) {
					return note(annotation);
				}
			};
		}

		private @Nullable AnnotationVisitor note(String descriptor) {
			this.names.add(Type.getType(descriptor).getClassName());
			return null;
		}

	}

}
