package com.example.depot;

import java.util.List;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Param;
import org.apache.ibatis.annotations.Select;

@Mapper
public interface Parcels {

	@Insert("insert into parcel (id, replaces) values (#{id}, #{replaces})")
	void insert(Parcel parcel);

	void insertAll(@Param("item") String item, @Param("parcels") List<Parcel> parcels);

	Parcel find(ParcelId id);

	@Select("select id from parcel where item = #{item} order by id")
	List<ParcelId> idsOf(String item);

}
