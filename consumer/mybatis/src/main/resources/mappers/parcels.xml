<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.depot.Parcels">
	<resultMap id="parcel" type="com.example.depot.Parcel">
		<id property="id" column="id"/>
		<result property="replaces" column="replaces"/>
	</resultMap>

	<insert id="insertAll">
		insert into parcel (id, item) values
		<foreach collection="parcels" item="parcel" separator=",">(#{parcel.id}, #{item})</foreach>
	</insert>

	<select id="find" resultMap="parcel">select id, replaces from parcel where id = #{id}</select>
</mapper>
